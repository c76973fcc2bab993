import type { Usage } from '#contracts';
import { truncate } from '#domain';
import { addUsage, type ChatModel, dataBlock, ModelError, turnHeading } from '#models';
import { classificationPrompt, type Filing, MAX_VALUE } from './classification.prompt.js';
import { termsOf } from './particulars.js';
import type { KnownMemory, Statement } from './statement.js';

export const BATCH = { items: 8, characters: 6_000 } as const;

const MAX_MEMORIES: number = 40;
const MAX_KEYS: number = 200;
const MAX_CONTENT: number = 1_000;
const MAX_MEMORY: number = 300;

export interface Filed {
  /** One a statement; none where the model skipped or garbled it. */
  readonly filings: (Filing | undefined)[];
  readonly offered: readonly KnownMemory[];
  readonly usage: Usage;
}

export function sizeOf(statement: Statement): number {
  return JSON.stringify(rowOf(statement, 0)).length;
}

export async function fileBatch(
  model: ChatModel,
  batch: readonly Statement[],
  known: readonly KnownMemory[],
  signal?: AbortSignal,
): Promise<Filed> {
  const offered = memoriesToOffer(batch, known);
  try {
    return await ask(model, batch, known, offered, signal);
  } catch (error) {
    const alone = batch.length === 1 && offered.length > 0;
    if (!(error instanceof ModelError && error.dependsOnInput && alone)) throw error;
    // One memory that the model will not read must not stop every statement after it.
    const bare = await ask(model, batch, known, [], signal).catch((again: unknown) => {
      throw again instanceof ModelError
        ? again.withUsage(addUsage(error.usage, again.usage))
        : again;
    });
    return { ...bare, usage: addUsage(error.usage, bare.usage) };
  }
}

async function ask(
  model: ChatModel,
  batch: readonly Statement[],
  known: readonly KnownMemory[],
  offered: readonly KnownMemory[],
  signal?: AbortSignal,
): Promise<Filed> {
  const keys = new Set([...offered, ...known.toReversed()].map(({ topicKey }) => topicKey));
  const memories = offered.map(({ content, subject, topicKey, value, exclusive }, index) => ({
    number: index + 1,
    subject,
    topicKey,
    value: value && truncate(value, MAX_VALUE),
    singleValued: exclusive,
    content: truncate(content, MAX_MEMORY),
  }));
  const input = [
    dataBlock('topics', [...keys].slice(0, MAX_KEYS)),
    dataBlock('memories', memories),
    dataBlock('statements', batch.map(rowOf)),
  ].join('\n');
  const prompt = classificationPrompt(batch.length === 1 ? 1 : BATCH.items);
  const { reply, usage } = await model.ask(prompt, input, signal);
  const filings = batch.map((_, i) => reply.filings.find(({ statement }) => statement === i + 1));
  return { filings, offered, usage };
}

function rowOf({ candidate, turn }: Statement, index: number): object {
  const { content, subject, type, citations } = candidate;
  return {
    statement: index + 1,
    ...turnHeading(turn),
    said: truncate(citations.map(({ quote }) => quote).join(' … '), MAX_CONTENT),
    subject,
    type,
    content: truncate(content, MAX_CONTENT),
  };
}

/** When there are too many, the statements take turns to pick the one most like themselves. */
function memoriesToOffer(
  batch: readonly Statement[],
  known: readonly KnownMemory[],
): KnownMemory[] {
  if (known.length <= MAX_MEMORIES) return [...known];
  const described = known.map((memory) => ({
    memory,
    terms: [...termsOf(`${memory.topicKey} ${truncate(memory.content, MAX_MEMORY)}`)],
  }));
  const rankings = batch.map(({ candidate }) => {
    const wanted = termsOf(candidate.content);
    // On a tie a single-valued topic goes first: it is the kind that an update can retire.
    const scored = described.map(({ memory, terms }) => ({
      memory,
      score: terms.filter((term) => wanted.has(term)).length + (memory.exclusive ? 0.5 : 0),
    }));
    return scored.sort((a, b) => b.score - a.score);
  });
  const picks = Array.from({ length: MAX_MEMORIES }, (_, rank) =>
    rankings.flatMap((ranking) => ranking[rank]?.memory ?? []),
  );
  return [...new Set(picks.flat())].slice(0, MAX_MEMORIES);
}
