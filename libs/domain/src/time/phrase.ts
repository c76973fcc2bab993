import type { Day } from './calendar.js';
import type { Period } from './period.js';
import type { Tense } from './tense.js';

/** What a rule may know about the place where its pattern matched. */
export interface Setting {
  readonly today: Day;
  /** The moment of speaking, as if the speaker's clock were UTC. */
  readonly clock: number;
  /** A few words on either side of the match. */
  readonly before: string;
  readonly after: string;
  readonly tense: () => Tense;
}

export interface Reading extends Period {
  /** True when the words alone, without the day they were said, would not give the date. */
  readonly relative: boolean;
}

/** One way to name a date. `read` gives null where the words turn out to mean something else. */
export interface PhraseRule {
  readonly pattern: RegExp;
  readonly read: (match: readonly (string | undefined)[], setting: Setting) => Reading | null;
}

/** Matches whole words in any case, and never part of a path, an address or an identifier. */
export function phrase(source: string): RegExp {
  return new RegExp(String.raw`(?<![\w/@#$=\\]|\w[.-])(?:${source})(?![\w/@=]|\.\w|\(\))`, 'gi');
}

export function relative(period: Period): Reading {
  return { ...period, relative: true };
}

export function absolute(period: Period): Reading {
  return { ...period, relative: false };
}

/** -1 for "last", 1 for "next", 0 for "this". */
export function stepOf(word: string): number {
  if (/last|past/i.test(word)) return -1;
  return /next|coming/i.test(word) ? 1 : 0;
}

/** "My last year at school" and "the next week" count from something other than today. */
export function countsFromElsewhere({ before }: Setting): boolean {
  return /(?:\b(?:the|my|your|our|their|his|its|a|every|very)|\w['’]s) $/i.test(before);
}
