import type { AssertionContent, Origin, PartOrigin } from '#contracts';
import { DAY_MS, occurredAtOf, settle } from '#domain';
import type { Classified } from './classify.js';

export function toAssertion(classified: Classified, taskDays: number): AssertionContent {
  const { candidate, given, turn, sources, metadata, derivation, classifiedBy, job } = classified;
  const { classification, chain } = settle(candidate, classified.classification, given);
  const { type } = classification;
  const { said, speaker, timeAssumed, text } = turn;
  const isReworded = given !== null && candidate.classification === undefined;
  const dated = type === 'event' && isReworded ? occurredAtOf(candidate.content, said) : null;
  const taskEnd = type === 'task' ? said.at + taskDays * DAY_MS : null;
  const assertion: AssertionContent = {
    content: candidate.content,
    classification,
    chain,
    occurredAt: dated ?? candidate.occurredAt,
    sources,
    offset: Math.max(0, text.indexOf(sources[0].quote)) / (text.length + 1),
    said,
    timeAssumed,
    origin: given?.origin ?? originOf(turn.origin),
    speaker,
    metadata,
    pinned: given?.pinned ?? false,
    expiresAt: given?.expiresAt === undefined ? taskEnd : given.expiresAt,
    amends: given?.amends?.memoryId ?? null,
    extractedBy: job.event.data.proposedBy,
    classifiedBy,
  };
  if (!derivation) return assertion;
  const { chain: own, at, ...rest } = derivation;
  return { ...assertion, chain: own, said: { ...said, at }, origin: 'derived', derivation: rest };
}

function originOf(origin: PartOrigin): Origin {
  if (origin === 'human' || origin === 'assistant' || origin === 'tool' || origin === 'remembered')
    return origin;
  throw new Error(`A candidate passed on ${origin} text, which is never evidence.`);
}
