import { newerFirst, type Channel, type Hit } from '../hits.js';
import type { TermSet } from './text-match.js';

export type Standings = Partial<Record<Channel, { readonly rank: number; readonly score: number }>>;

/** A hit with its channels fused: how well it matches in each way, from 0 to 1. */
export interface Match extends Hit {
  /** Its place, from 1, and its score in each channel that listed it. */
  readonly channels: Standings;
  readonly terms: TermSet;
  readonly words: number;
  readonly meaning: number;
  readonly hypothesis: number;
  readonly key: number;
  readonly time: number;
}

/** A hit on its way through ranking. */
export interface Contender {
  readonly match: Match;
  /** How far each signal applies, in the order of `SIGNAL_NAMES`. */
  readonly degrees: readonly number[];
  /** It has a part of the query, and is linked to a hit that has another. */
  readonly isBridged: boolean;
  /** The signals weighed, with every rule so far. */
  value: number;
  /** What each rule multiplied the value by. */
  readonly rules: Partial<Record<Rule, number>>;
}

type Rule = 'outdated' | 'replacesOutdated' | 'exact' | 'newerRival' | 'olderRival' | 'sameSession';

export function adjustTo(contender: Contender, rule: Rule, value: number): void {
  if (value === contender.value) return;
  contender.rules[rule] = value / contender.value;
  contender.value = value;
}

/** How well the document itself matches, whatever is around it. */
export function ownMatchOf({ words, meaning, key }: Match): number {
  return Math.min(1, (words + meaning + key) / 2);
}

export function byValue(a: Contender, b: Contender): number {
  return b.value - a.value || newerFirst(a.match.document, b.match.document);
}
