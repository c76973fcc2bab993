import type { Candidate, Check, Moment } from '#contracts';
import { kindNamedBy } from './lexicon/kinds.js';
import { groundsFor } from './lexicon/paraphrases.js';
import type { Clause } from './reading/clauses.js';
import type { Cast } from './reading/people.js';
import type { Sentence } from './reading/sentences.js';
import type { Passage } from './reading/source.js';
import { isUnspaced } from './reading/words.js';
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
  readonly said: Moment;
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

/** Enough to judge by, and a bound on the cost of text that repeats one word. */
const MOST_OCCURRENCES = 12;

export function isCited({ passage }: Occurrence): boolean {
  return passage.quoted.size > 0;
}

/** Keys under which forms of one word meet. With no stemmer for a language, its start must do. */
function keysOf({ stem, role, text }: Word, english: boolean): string[] {
  if (role === 'number' || isUnspaced(stem)) return [stem];
  if (english)
    return stem.length > 5 && !/^\p{Lu}/u.test(text) ? [stem, `${stem.slice(0, 6)}…`] : [stem];
  const kept = /\p{sc=Hangul}/u.test(stem) ? 2 : 5;
  return [
    stem,
    ...[stem, stem.slice(0, -1), stem.slice(0, -2)]
      .filter((start) => start.length >= Math.min(3, kept))
      .map((start) => `${start.slice(0, kept)}…`),
  ];
}

export function lookUps(
  words: readonly Word[],
  passages: readonly Passage[],
  english: boolean,
): Pick<Comparison, 'find' | 'findAlike' | 'keeps'> {
  const index = new Map<string, Occurrence[]>();
  for (const passage of passages.toSorted(
    (a, b) => Math.sign(b.quoted.size) - Math.sign(a.quoted.size),
  )) {
    for (const clause of passage.clauses) {
      for (const word of clause.words) {
        const characters =
          isUnspaced(word.stem) && word.stem.length > 1 ? Array.from(word.stem) : [];
        for (const key of [...keysOf(word, english), ...characters, `kind ${word.kind ?? ''}`]) {
          const found = index.get(key) ?? [];
          if (found.length < MOST_OCCURRENCES)
            index.set(key, [...found, { word, clause, passage }]);
        }
      }
    }
  }
  const nearest = (keys: readonly string[]): Occurrence[] => {
    const all = keys.flatMap((key) => index.get(key) ?? []);
    return all.some(isCited) ? all.filter(isCited) : all;
  };
  const find = (word: Word): Occurrence[] => {
    // Unspaced text is cut into words differently as its neighbours differ.
    const characters = isUnspaced(word.stem) && !index.has(word.stem) ? Array.from(word.stem) : [];
    const spelled = characters.length > 0 && characters.every((character) => index.has(character));
    return nearest(spelled ? characters : keysOf(word, english));
  };
  const findAlike = (word: Word): Occurrence[] => {
    const same = find(word);
    if (same.some(isCited)) return same;
    const kind = kindNamedBy(word.lower);
    const alike = nearest([
      ...groundsFor(word.stem),
      ...(kind === undefined ? [] : [`kind ${kind}`]),
    ]);
    return alike.some(isCited) || same.length === 0 ? alike : same;
  };
  const kept = new Set(
    words.flatMap((word) => [...keysOf(word, english), ...groundsFor(word.stem)]),
  );
  return { find, findAlike, keeps: (word) => keysOf(word, english).some((key) => kept.has(key)) };
}

export function isClaim({ role }: Word): boolean {
  return role === 'claim';
}

/** A word as a reason shows it. */
export function shown({ text }: { readonly text: string }): string {
  return `"${text.slice(0, 60).toWellFormed()}"`;
}
