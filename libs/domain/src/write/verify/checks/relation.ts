import { isCited, isClaim, shown } from '../comparison.js';
import type { Comparison, Fault } from '../comparison.js';
import { FORMS_OF_BE, PREPOSITIONS, stemSet } from '../lexicon/word-classes.js';
import { isVerbAt, keyOf, possessorOf } from '../reading/clauses.js';
import type { Word } from '../reading/words.js';

const MUTUAL = stemSet(
  'marry meet date friend neighbour colleague cousin partner sibling talk chat live work go play',
);
const OPPOSED: ReadonlyMap<string, string> = new Map([
  ['from', 'to'],
  ['to', 'from'],
  ['before', 'after'],
  ['after', 'before'],
]);

/** Who acts and who is acted on, around a word. A passive is turned round. */
function sidesOf(words: readonly Word[], word: Word): [string | undefined, string[]] {
  const at = words.indexOf(word);
  const parties = (from: number, to: number): string[] =>
    words
      .slice(Math.max(0, from), to)
      .filter((other) => !other.possessive && (other.person !== null || isClaim(other)))
      .map(keyOf);
  const [before, after] = [parties(at - 5, at), parties(at + 1, at + 7)];
  const auxiliary = words
    .slice(Math.max(0, at - 2), at)
    .some(({ lower }) => FORMS_OF_BE.has(lower) || lower === 'got');
  const by = words.slice(at + 1, at + 6).findIndex(({ lower }) => lower === 'by');
  return auxiliary && by >= 0
    ? [parties(at + by + 2, at + by + 5)[0], before]
    : [before.at(-1), after];
}

function governor(words: readonly Word[], word: Word): string {
  const at = words.indexOf(word);
  return (
    words.slice(Math.max(0, at - 3), at).findLast(({ lower }) => PREPOSITIONS.has(lower))?.lower ??
    ''
  );
}

/** The same parties as in the source, in each other's places. */
export function checkRelation({ clauses, find }: Comparison): Fault | null {
  for (const { words, subjects } of clauses.slice(0, 50)) {
    const reversed: Word[] = [];
    for (const [at, word] of words.slice(0, 60).entries()) {
      const places = isClaim(word) || word.role === 'number' ? find(word).filter(isCited) : [];
      if (places.length === 0) continue;
      const opposed = OPPOSED.get(governor(words, word));
      if (places.every((place) => governor(place.clause.words, place.word) === opposed))
        reversed.push(word);
      if (MUTUAL.has(word.stem) && !/^(?:for|under)$/.test(words[at + 1]?.lower ?? '')) continue;

      const [actor, others] = sidesOf(words, word);
      const possessor = possessorOf(words, word);
      const compares = /^(?:than|to|over)$/.test(words[at + 1]?.lower ?? '');
      const acts = compares || isVerbAt(words, at);
      const swapped = places.every(({ word: same, clause }) => {
        const [itsActor = '', itsOthers] = sidesOf(clause.words, same);
        // A bare "-ing" has no subject of its own: what stands before it may be its object.
        const bare =
          same.lower.endsWith('ing') && !clause.words.some(({ lower }) => FORMS_OF_BE.has(lower));
        if (acts && !possessor)
          return (
            !bare &&
            actor !== undefined &&
            actor !== itsActor &&
            others.includes(itsActor) &&
            itsOthers.includes(actor)
          );
        // "Ana is Bo's manager" for "Bo is Ana's manager".
        const itsPossessor = possessorOf(clause.words, same);
        if (!possessor || !itsPossessor || keyOf(possessor) === keyOf(itsPossessor)) return false;
        return (
          subjects.includes(keyOf(itsPossessor)) &&
          clause.words.some((other) => keyOf(other) === keyOf(possessor))
        );
      });
      // Further into a long clause, word order no longer tells who acts.
      if (swapped && at < 7)
        return {
          check: 'relation',
          reason: `The source has the two sides of ${shown(word)} the other way round.`,
        };
    }
    const [word] = reversed;
    if (word && (reversed.length > 1 || words.filter(isClaim).length < 5)) {
      return {
        check: 'relation',
        reason: `It says "${governor(words, word)}" of ${shown(word)}, and the source says the opposite.`,
      };
    }
  }
  return null;
}
