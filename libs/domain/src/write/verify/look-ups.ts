import { isCited } from './comparison.js';
import type { Comparison, Occurrence } from './comparison.js';
import { kindNamedBy } from './lexicon/kinds.js';
import { groundsFor } from './lexicon/paraphrases.js';
import type { Passage } from './reading/source.js';
import { isUnspaced } from './reading/words.js';
import type { Word } from './reading/words.js';
import { clippingsOf, compoundsAt, keysOf, kinOf, partOfDay } from './word-keys.js';

/** Enough to judge by, and a bound on the cost of text that repeats one word. */
const MOST_OCCURRENCES = 12;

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
      for (const [at, word] of clause.words.entries()) {
        const characters =
          isUnspaced(word.stem) && word.stem.length > 1 ? Array.from(word.stem) : [];
        for (const key of [
          ...keysOf(word, english),
          ...characters,
          ...kinOf(word, english),
          ...compoundsAt(clause.words, at),
          ...partOfDay(word, passage),
          `kind ${word.kind ?? ''}`,
        ]) {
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
  const compounds = new Map(words.map((word, at) => [word.lower, compoundsAt(words, at)]));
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
      ...kinOf(word, english),
      ...clippingsOf(word),
      ...(compounds.get(word.lower) ?? []),
      ...(kind === undefined ? [] : [`kind ${kind}`]),
    ]);
    return alike.some(isCited) || same.length === 0 ? alike : same;
  };
  const kept = new Set(
    words.flatMap((word, at) => [
      ...keysOf(word, english),
      ...groundsFor(word.stem),
      ...compoundsAt(words, at),
      ...kinOf(word, english),
      ...clippingsOf(word),
    ]),
  );
  return {
    find: remembering(find),
    findAlike: remembering(findAlike),
    keeps: remembering((word) =>
      [...keysOf(word, english), ...kinOf(word, english)].some((key) => kept.has(key)),
    ),
  };
}
