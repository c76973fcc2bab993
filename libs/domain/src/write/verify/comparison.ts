import type { Candidate, Check } from '#contracts';
import type { Clause } from './reading/clauses.js';
import type { Cast } from './reading/people.js';
import type { Sentence } from './reading/sentences.js';
import type { Passage } from './reading/source.js';
import type { Word } from './reading/words.js';

/** Why a candidate fails, and what would mend it if code can tell. */
export interface Fault {
  readonly check: Check;
  readonly reason: string;
  readonly mended?: Candidate;
}

/** A word of the source, with what surrounds it. */
export interface Occurrence {
  readonly word: Word;
  readonly clause: Clause;
  readonly passage: Passage;
}

/** A candidate laid beside its source. */
export interface Comparison {
  readonly candidate: Candidate;
  readonly claim: readonly Sentence[];
  readonly words: readonly Word[];
  readonly clauses: readonly Clause[];
  readonly cast: Cast;
  readonly english: boolean;
  /** The sentences that the quotations touch. */
  readonly cited: readonly Passage[];
  /** Those, and their context. */
  readonly passages: readonly Passage[];
  /** Where the source has this word, nearest first: in a cited sentence, or failing that nearby. */
  readonly find: (word: Word) => readonly Occurrence[];
  /** The same, but a word that paraphrases it will do. */
  readonly findAlike: (word: Word) => readonly Occurrence[];
  /** True when the candidate has this word of the source, or one that paraphrases it. */
  readonly keeps: (word: Word) => boolean;
}

export function isCited({ passage }: Occurrence): boolean {
  return passage.quoted.size > 0;
}

export function isClaim({ role }: Word): boolean {
  return role === 'claim';
}

/** A word as a reason shows it. */
export function shown({ text }: { readonly text: string }): string {
  return `"${text.slice(0, 60).toWellFormed()}"`;
}
