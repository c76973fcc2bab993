import type { Result } from '#contracts';
import type { Question } from '../data/case.js';
import { mean } from './statistics.js';

const CHARACTERS_READ: number = 8000;

/** The distinct messages that the results cite, in order. */
export function citedBy(results: readonly Pick<Result, 'sources'>[]): string[] {
  return [...new Set(results.flatMap(({ sources }) => sources.map(({ messageId }) => messageId)))];
}

/** The share of the evidence that is among the first `k` cited. Null without evidence. */
export function recallAt(
  k: number,
  cited: readonly string[],
  evidence: readonly string[],
): number | null {
  const first = new Set(cited.slice(0, k));
  return mean([...new Set(evidence)].map((id) => Number(first.has(id))));
}

/** The share of the first `k` cited, or of as many as there are, that is evidence. */
export function precisionAt(
  k: number,
  cited: readonly string[],
  evidence: readonly string[],
): number | null {
  if (evidence.length === 0) return null;
  const wanted = new Set(evidence);
  return mean(cited.slice(0, k).map((id) => Number(wanted.has(id)))) ?? 0;
}

/**
 * Of the answer's words that its evidence holds, the share in the results' first 8,000 characters.
 * Where the file has no text of the evidence, every word of the answer counts.
 */
export function answerWords(
  results: readonly Pick<Result, 'content'>[],
  { answer, evidence, isAnswerable }: Pick<Question, 'answer' | 'evidence' | 'isAnswerable'>,
): number | null {
  if (answer === null || !isAnswerable) return null;
  const texts = evidence.flatMap(({ text }) => text ?? []);
  const inEvidence = wordsOf(texts.length > 0 ? texts.join(' ') : answer);
  const served = wordsOf(
    results
      .map(({ content }) => content)
      .join('\n')
      .slice(0, CHARACTERS_READ),
  );
  const wanted = [...wordsOf(answer)].filter((word) => inEvidence.has(word));
  return mean(wanted.map((word) => Number(served.has(word))));
}

function wordsOf(text: string): Set<string> {
  return new Set(text.toLowerCase().match(/[\p{L}\p{N}]+/gu));
}
