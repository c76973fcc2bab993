import { isClaim } from '../comparison.js';
import type { Comparison } from '../comparison.js';
import { DETERMINERS } from '../lexicon/word-classes.js';
import { keyOf } from '../reading/clauses.js';
import { substanceOf } from '../reading/substance.js';
import type { Word } from '../reading/words.js';

const REACH = 3;

/** The words on one side of a word, the nearest first, as far as the next punctuation. */
function beside(words: readonly Word[], at: number, step: 1 | -1): Word[] {
  const found: Word[] = [];
  for (let i = at + step; found.length < REACH && Math.abs(i - at) <= 2 * REACH; i += step) {
    const word = words[i];
    if (word === undefined || !/^[ -]?$/.test(words[step > 0 ? i : i + 1]?.gap ?? '')) break;
    if (!DETERMINERS.has(word.lower) && !word.possessive) found.push(word);
  }
  return found;
}

/** How far two runs of words agree. One that carries a claim counts for three. */
function agreement(own: readonly Word[], other: readonly Word[]): number {
  let sum = 0;
  for (const [i, word] of own.entries()) {
    const same = other[i];
    if (same === undefined || keyOf(same) !== keyOf(word)) break;
    sum += word.role === 'grammar' ? 1 : 3;
  }
  return sum;
}

/**
 * However long a candidate is, a new thing in the very wording that surrounds another in the source
 * has been put in its place: "an antique clock in the hall" for "an antique mirror in the hall".
 */
export function exchangedFor(
  at: number,
  { words, cited, keeps, findAlike }: Comparison,
): Word | undefined {
  const word = words[at];
  if (!word || substanceOf(words, at) !== 'thing') return undefined;
  // What the conversation has just been about takes more to be called a stranger.
  const enough = findAlike(word).length > 0 ? 5 : 3;
  const [before, after] = [beside(words, at, -1), beside(words, at, 1)];
  for (const { words: said, quoted } of cited) {
    const rival = said.find(
      (other, i) =>
        isClaim(other) &&
        quoted.has(other) &&
        !keeps(other) &&
        !other.lower.startsWith(word.lower.slice(0, 5)) &&
        agreement(before, beside(said, i, -1)) + agreement(after, beside(said, i, 1)) >= enough &&
        /thing|generality/.test(substanceOf(said, i)),
    );
    if (rival) return rival;
  }
  return undefined;
}
