import type { Recall, Result } from '#contracts';
import { truncate } from '#domain';
import type { Question } from '../data/case.js';
import type { Graded } from './answers.js';
import { answerWords, citedBy, precisionAt, recallAt } from './retrieval.js';

const GLIMPSE_CHARACTERS: number = 300;
const RESULTS_KEPT: number = 5;

/** The depths at which the results are measured, and the one of them by which they are judged. */
export interface Depths {
  readonly ks: readonly number[];
  readonly k: number;
}

export function depthsOf(given: readonly number[] = [5, 10, 20]): Depths {
  const ks = [...new Set(given)].sort((a, b) => a - b);
  return { ks, k: ks.includes(10) ? 10 : Math.max(...ks) };
}

export interface Timed extends Recall {
  readonly milliseconds: number;
}

/** Enough of a result to see what it was. */
export interface Glimpse {
  readonly score: number;
  readonly content: string;
  readonly outdated: boolean;
  readonly messages: readonly string[];
}

/** What one question got. */
export interface Row {
  readonly profile: string;
  readonly key: string;
  readonly query: string;
  readonly kind: string | null;
  readonly answer: string | null;
  readonly isAnswerable: boolean;
  /** A rank is a place among the cited messages, from 1. */
  readonly evidence: readonly { id: string; rank: number | null; text: string | null }[];
  readonly recall: Readonly<Record<number, number | null>>;
  readonly precision: Readonly<Record<number, number | null>>;
  readonly answerWords: number | null;
  readonly topScore: number;
  readonly tokens: number;
  readonly milliseconds: number;
  readonly degraded: readonly string[];
  readonly cited: readonly string[];
  /** The first few. */
  readonly results: readonly Glimpse[];
  /** A language model's answer from the results, in each run. */
  readonly answers?: readonly Graded[];
}

export function rowOf(profile: string, question: Question, recall: Timed, { ks }: Depths): Row {
  const { key, asked, kind, answer, isAnswerable, evidence } = question;
  const { results, tokens, milliseconds, degraded = [] } = recall;
  const cited = citedBy(results);
  const ids = evidence.map(({ id }) => id);
  return {
    profile,
    key,
    query: asked.query,
    kind,
    answer,
    isAnswerable,
    evidence: evidence.map(({ id, text }) => {
      return { id, rank: cited.indexOf(id) + 1 || null, text: text && shortened(text) };
    }),
    recall: Object.fromEntries(ks.map((k) => [k, recallAt(k, cited, ids)])),
    precision: Object.fromEntries(ks.map((k) => [k, precisionAt(k, cited, ids)])),
    answerWords: answerWords(results, question),
    topScore: results[0]?.score ?? 0,
    tokens,
    milliseconds,
    degraded,
    cited,
    results: results.slice(0, RESULTS_KEPT).map(glimpseOf),
  };
}

export function glimpseOf(result: Result): Glimpse {
  const { score, content, outdated } = result;
  return { score, content: shortened(content), outdated, messages: citedBy([result]) };
}

export function isWithin(k: number, { rank }: { rank: number | null }): boolean {
  return rank !== null && rank <= k;
}

function shortened(text: string): string {
  return text.length > GLIMPSE_CHARACTERS ? `${truncate(text, GLIMPSE_CHARACTERS)}…` : text;
}
