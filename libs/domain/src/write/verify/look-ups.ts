import { isCited } from './comparison.js';
import type { Comparison, Occurrence } from './comparison.js';
import { kindNamedBy } from './lexicon/kinds.js';
import { groundsFor } from './lexicon/paraphrases.js';
import type { Passage } from './reading/source.js';
import { isUnspaced } from './reading/words.js';
import type { Word } from './reading/words.js';

/** Enough to judge by, and a bound on the cost of text that repeats one word. */
const MOST_OCCURRENCES = 12;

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

/** Every check asks about the same few words. */
function remembering<Answer>(ask: (word: Word) => Answer): (word: Word) => Answer {
  const answers = new Map<string, Answer>();
  return (word) => {
    const key = `${word.role} ${word.lower} ${word.text}`;
    const answer = answers.get(key) ?? ask(word);
    answers.set(key, answer);
    return answer;
  };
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
  return {
    find: remembering(find),
    findAlike: remembering(findAlike),
    keeps: remembering((word) => keysOf(word, english).some((key) => kept.has(key))),
  };
}
