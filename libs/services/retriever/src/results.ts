import { countTokens } from 'gpt-tokenizer';
import type { Result } from '#contracts';
import { describeMemory, formatMoment, gistOf, sourceOf } from '#domain';
import { wrapInjected } from '#transcripts';
import type { Admitted, Found } from './admit.js';

/** A memory that was said a thousand times lists them all on its own route, and not here. */
const MAX_SOURCES: number = 20;
const AS_PLAIN_TEXT = { disallowedSpecial: new Set<string>() };

type Cut = (kind: Found['kind'], text: string) => string;

export function toResult(
  { ranked, found }: Admitted,
  cut: Cut,
  explain: boolean,
  now: number,
): Result {
  return {
    ...contentOf(found, cut, now),
    score: ranked.score,
    ...(explain && { explain: ranked.explain() }),
  };
}

function contentOf(found: Found, cut: Cut, now: number): Omit<Result, 'score'> {
  if (found.kind === 'memory') {
    const { id, content, type, speaker, origin, occurredAt } = describeMemory(found.span, now);
    return {
      kind: 'memory',
      id,
      content: cut('memory', content),
      timestamp: formatMoment(gistOf(found.span).latest.said),
      outdated: found.outdated,
      type,
      speaker,
      origin,
      occurredAt,
      sources: found.cited
        .slice(0, MAX_SOURCES)
        .map((source) => ({ ...sourceOf(source), quote: cut('memory', source.quote) })),
    };
  }
  const { id, text, said, speaker, origin, callerId } = found.message;
  const content = cut('message', text);
  return {
    kind: 'message',
    id,
    content,
    timestamp: formatMoment(said),
    outdated: found.outdated,
    type: null,
    speaker,
    origin,
    occurredAt: null,
    sources: [{ sessionId: found.sessionName, messageId: callerId ?? id, quote: content }],
  };
}

/** The results whose contents fit, best first. One too large gives way to smaller ones after it. */
export function withinTokens(
  all: readonly Result[],
  maxTokens = Infinity,
): { results: Result[]; tokens: number } {
  const results: Result[] = [];
  let tokens = 0;
  for (const result of all) {
    const size = countTokens(result.content, AS_PLAIN_TEXT);
    if (tokens + size > maxTokens) continue;
    results.push(result);
    tokens += size;
  }
  return { results, tokens };
}

export function blockOf(results: readonly Result[]): string {
  return wrapInjected(results.map(lineOf));
}

/** Attributed, and as JSON so that no result can pass for another. */
export function lineOf({ content, timestamp, speaker, origin, outdated, profile }: Result): string {
  return JSON.stringify({
    date: timestamp.slice(0, 10),
    profile,
    from: speaker ?? origin,
    // A name must not let a tool pass for a person.
    ...(speaker !== null && (origin === 'tool' || origin === 'assistant') && { origin }),
    ...(outdated && { outdated }),
    content,
  });
}
