import { isCommonWord } from '../../grammar/inflect.js';
import { isCited, isClaim } from '../comparison.js';
import type { Comparison } from '../comparison.js';
import { FRAMING } from '../lexicon/paraphrases.js';
import { DETERMINERS, FUNCTION_WORDS, PREPOSITIONS, tagsOf } from '../lexicon/word-classes.js';
import { isVerbAt, keyOf } from '../reading/clauses.js';
import { isNewValue } from '../reading/revisions.js';
import { substanceOf } from '../reading/substance.js';
import type { Substance } from '../reading/substance.js';
import { isCapitalised, phraseAt } from '../reading/words.js';
import type { Word } from '../reading/words.js';

const ABSTRACT = /(?:[st]ion|ness|ment|ity|[ae]nce|ship|ive|ful|ous|able|ly|ing|ed)s?$/;

function isCapitalisedName(word: Word): boolean {
  return (
    word.person !== null &&
    isCapitalised(word) &&
    !isCommonWord(word.lower) &&
    !FUNCTION_WORDS.has(word.lower)
  );
}

export function isName(words: readonly Word[], at: number): boolean {
  const word = words[at];
  if (word === undefined || !isClaim(word)) return false;
  const tags = tagsOf(word.lower);
  // Where names have their capitals, "grace" and "target" are plain words.
  const plainWord = !isCapitalised(word) && words.slice(0, 3).some(isCapitalisedName);
  if (!plainWord && /City|Country|Region|aleName|Organization|Demonym/.test(tags)) return true;
  const opens = at === 0 || /[.!?:"“]/.test(word.gap);
  return (
    isCapitalised(word) && (!opens || (!isCommonWord(word.lower) && !ABSTRACT.test(word.lower)))
  );
}

/** What stands on either side of a word, articles and possessives aside. */
function slotOf(words: readonly Word[], at: number): [string, string] {
  const counts = (word: Word): boolean =>
    !DETERMINERS.has(word.lower) && !word.possessive && word.role !== 'number';
  const before = words.slice(Math.max(0, at - 3), at).findLast(counts);
  const next = words.slice(at + 1, at + 4).filter(counts);
  const after =
    PREPOSITIONS.has(next[0]?.lower ?? '') && next[1]?.role === 'date' ? undefined : next[0];
  const key = (word: Word | undefined): string =>
    word && word.role !== 'date'
      ? keyOf(word)
          .replace(/^(?:ha[sv]e?|had)$/, 'have')
          .replace(/^(?:am|are)$/, 'is')
      : '';
  return [key(before), key(after)];
}

interface Leftover {
  readonly word: Word;
  readonly name: boolean;
  readonly verb: boolean;
  readonly substance: Substance;
  readonly slot: readonly [string, string];
}

/** The quoted words that the candidate leaves out, for one of which it may have put another. */
export function leftoversOf({ cited, keeps }: Comparison): Leftover[] {
  return cited.flatMap(({ words, quoted, clauses }) => {
    // A name that stands alone is only a greeting.
    const alone = new Set(
      clauses
        .filter((clause) => clauses.length > 1 && !clause.hasVerb && clause.words.length < 3)
        .flatMap((clause) => clause.words),
    );
    return words.flatMap((word, at) =>
      isClaim(word) && quoted.has(word) && !keeps(word) && !alone.has(word)
        ? [
            {
              word,
              name: isName(words, at),
              verb: isVerbAt(words, at) && at > 0 && !isVerbAt(words, at - 1),
              substance: substanceOf(words, at),
              slot: slotOf(words, at),
            },
          ]
        : [],
    );
  });
}

/** The quoted word in whose place this one stands: one of its kind, or with the same neighbours. */
export function rivalOf(
  at: number,
  { words, english }: Comparison,
  leftovers: readonly Leftover[],
  plain: boolean,
): Word | undefined {
  const word = words[at];
  if (word === undefined) return undefined;
  const kind = word.kind;
  const name = isName(words, at);
  const [before, after] = slotOf(words, at);
  const ofAKind = leftovers.find(
    (other) => (kind !== undefined && kind === other.word.kind) || (name && other.name),
  );
  if (ofAKind) return ofAKind.word;
  const verb = english && isVerbAt(words, at) && words[at - 1]?.person !== null && at > 0;
  if (
    verb ||
    /^works? (?:at|for|as)$/.test(phraseAt(words, at, 2)) ||
    FRAMING.has(word.stem) ||
    // In a summary it takes more than this to tell a noun's place: see `exchangedFor`.
    (!plain && english && !name)
  )
    return undefined;
  // Two words that merely end their sentences are rivals only if there is little else.
  const terse = words.filter(isClaim).length <= 3;
  const sameSlot = ({ slot }: Leftover): number =>
    Number(slot[0] === before && (before !== '' || plain)) +
    Number(slot[1] === after && (after !== '' || (plain && (slot[0] === before || terse))));
  const substance = substanceOf(words, at);
  if (english && !name && (substance === 'wording' || substance === 'notion')) return undefined;
  const nouns = leftovers.filter(
    (other) =>
      !english ||
      (!other.verb &&
        other.substance !== 'wording' &&
        (other.substance === 'quality') === (substance === 'quality')),
  );
  const loose = plain && !PREPOSITIONS.has(after) && !/^(?:is|was|and|)$/.test(before);
  return (
    nouns.find((other) => sameSlot(other) === 2) ??
    (loose ? nouns.find((other) => sameSlot(other) === 1) : undefined)
  )?.word;
}

/** "I live in Turin and work in Basel" has every word of "lives in Basel". */
export function misplaced(at: number, { words, find, keeps }: Comparison): Word | undefined {
  const [word, anchor] = [words[at], words.slice(Math.max(0, at - 4), at).findLast(isClaim)];
  if (!word || !anchor) return undefined;
  const homes = find(word);
  const anchors = find(anchor).filter(isCited);
  const tied = homes.some(
    ({ clause, passage, word: same }) =>
      !clause.hasVerb ||
      isNewValue(same, passage) ||
      anchors.some((place) => place.clause === clause) ||
      clause.words.filter(isClaim).every(keeps),
  );
  if (tied) return undefined;
  return anchors.flatMap(({ word: same, clause }) => {
    const next = clause.words.findIndex((other) => other.index > same.index && isClaim(other));
    const other = clause.words[next];
    if (!other || keeps(other) || other.polarity !== anchor.polarity) return [];
    const kind = word.kind;
    return (kind !== undefined && kind === other.kind) ||
      (isName(words, at) && isName(clause.words, next))
      ? [other]
      : [];
  })[0];
}
