import { groupBy } from '#domain';
import { type AnswerSummary, summariseAnswers } from './answers.js';
import type { Depths, Row } from './rows.js';
import { mean, percentile } from './statistics.js';

export const NO_KIND: string = '(no kind)';

/** Means over questions. A figure is null if no question has it. */
export interface Summary {
  readonly questions: number;
  readonly withEvidence: number;
  readonly recall: Readonly<Record<number, number | null>>;
  readonly precision: Readonly<Record<number, number | null>>;
  readonly answerWords: number | null;
  readonly topScore: number | null;
  readonly tokens: number | null;
  readonly milliseconds: { readonly p50: number | null; readonly p95: number | null };
  readonly answers: AnswerSummary | null;
}

export function summarise(rows: readonly Row[], { ks }: Depths): Summary {
  const atEachDepth = (figure: 'recall' | 'precision'): Summary['recall'] =>
    Object.fromEntries(ks.map((k) => [k, mean(rows.map((row) => row[figure][k] ?? null))]));
  const times = rows.map(({ milliseconds }) => milliseconds);
  return {
    questions: rows.length,
    withEvidence: rows.filter(({ evidence }) => evidence.length > 0).length,
    recall: atEachDepth('recall'),
    precision: atEachDepth('precision'),
    answerWords: mean(rows.map(({ answerWords }) => answerWords)),
    topScore: mean(rows.map(({ topScore }) => topScore)),
    tokens: mean(rows.map(({ tokens }) => tokens)),
    milliseconds: { p50: percentile(times, 0.5), p95: percentile(times, 0.95) },
    answers: summariseAnswers(rows),
  };
}

/** One figure for each group, in the order of their names. */
export function byGroup<Item, Figure>(
  items: readonly Item[],
  nameOf: (item: Item) => string | null,
  figureOf: (group: readonly Item[]) => Figure,
): Record<string, Figure> {
  const groups = [...groupBy(items, (item) => nameOf(item) ?? NO_KIND)];
  return Object.fromEntries(
    groups
      .sort(([a], [b]) => a.localeCompare(b, 'en', { numeric: true }))
      .map(([name, group]) => [name, figureOf(group)]),
  );
}
