import { ARTICLES, PREPOSITIONS } from '../../grammar/function-words.js';
import { singularOf } from '../../grammar/inflect.js';
import { isClockTime, isOrdinal } from '../../grammar/numbers.js';
import { capture, matches, splitAt } from '../../grammar/pattern.js';
import { wordGroups, wordSet } from '../../grammar/word-set.js';
import { has, isIn } from '../../grammar/words.js';
import type { Word, Words } from '../../grammar/words.js';
import { property } from '../claim.js';
import type { Reading } from '../claim.js';
import { APPROXIMATORS, ATTRIBUTES, TIME_UNITS } from '../lexicon/attributes.js';
import { keyWordsOf, valueOf } from '../normalise.js';
import { partyOf } from '../party.js';
import { happened, holds, isPerson } from '../statement.js';
import type { Statement } from '../statement.js';
import { countOf, facetOf } from './facets.js';

const UNINFORMATIVE = wordSet(
  'total different whole collection every per each usually up down out',
);
const REACHING = wordSet('hit reach pass cross');
const ONCE_A_DAY = wordSet('wake get start finish leave sleep go arrive');
/** Two amounts after these may well both hold. */
const OPEN_ENDED = wordSet('want need offer sell include contain add buy');
/** "40 hours a week" and "5 days a week" measure different things; "3 months" and "1 year" do not. */
const SCALES = wordGroups({
  hours: 'second sec minute min hour',
  length: 'day week month year decade',
});

function isNumber(word: Word, i: number, words: Words): boolean {
  const [previous, next] = [words[i - 1], words[i + 1]];
  if (/^(?:once|twice)$/.test(word.lower))
    return /^(?:a|per|daily|weekly)$/.test(next?.lower ?? '');
  if (isOrdinal(word.lower))
    return /^(?:year|grade|semester|trimester|season)$/.test(next?.lower ?? '');
  if (!has(word, 'Number') || matches(words.slice(0, i), '*? #Number out? of the?')) return false;
  if (next?.lower === 'of')
    return (
      /\d\p{L}/u.test(word.lower) || words.slice(i + 2, i + 4).some((whole) => has(whole, 'Number'))
    );
  // Part of a name ("Pixel 8") or of a description ("a 5 km race").
  return !has(previous, 'Name') && !isIn(previous, ARTICLES);
}

/** What kind of number stands at `at`. */
function measureAt(words: Words, at: number): string {
  const [previous, number, next] = [words[at - 1], words[at]?.lower ?? '', words[at + 1]];
  if (isClockTime(number) || isClockTime(next?.lower ?? '')) return 'time';
  if (isOrdinal(number)) return next?.lower ?? 'number';
  const often =
    /^(?:once|twice)$/.test(number) ||
    matches(words.slice(at + 1), 'time|times|day|days a|per|each *');
  const scale = often ? 'frequency' : SCALES.get(singularOf(next?.lower ?? ''));
  if (scale !== undefined) return scale;
  if (has(next, 'Noun')) return 'count';
  return previous?.lower === 'at' ? 'time' : has(previous, 'Noun') ? 'number' : 'count';
}

function frameOf(words: Words, number: Word): string[] {
  const isUnit = ({ lower }: Word): boolean =>
    TIME_UNITS.has(singularOf(lower)) || isClockTime(lower);
  const isFiller = (word: Word): boolean =>
    [UNINFORMATIVE, APPROXIMATORS, PREPOSITIONS].some((set) => isIn(word, set));
  return keyWordsOf(words.filter((word) => word !== number && !isUnit(word) && !isFiller(word)));
}

/** A statement that holds with one number in it: the same words with another number update it. */
export function readQuantity(statement: Statement): Reading | null {
  const { verb, tense, party, negated, core } = statement;
  const reaches =
    REACHING.has(verb) &&
    happened(statement) &&
    core.slice(0, 2).some((word) => has(word, 'Number'));
  if (!(holds(statement) || tense === 'perfect' || reaches) || negated) return null;
  // Where or since when a number holds for someone does not change what it counts.
  const [atWork] = capture(statement.dated, '* in my|our|their new|current? role|job|position *?');
  const [words] = splitAt(atWork ?? statement.dated, ({ lower }) => lower === 'since');
  const [number, ...more] = words.filter(isNumber);
  if (number === undefined || more.length > 0) return null;

  const at = words.indexOf(number);
  const [frame, measure, value] = [
    frameOf(words, number),
    measureAt(words, at),
    valueOf(words.slice(at)),
  ];
  const possesses = reaches || /^(?:have|own|be|weigh)$/.test(verb);
  const weighs =
    isPerson(statement) &&
    possesses &&
    (verb === 'weigh' || matches(words, '*? #Number kg|kilos|lbs|pounds|stone'));
  if (weighs || verb === 'earn')
    return property(statement, party, [weighs ? 'weight' : 'salary'], value, 'one');
  if (possesses && frame.length > 0 && measure === 'count') {
    return property(statement, party, countOf(frame, party.nouns.at(-1) ?? ''), value, 'one');
  }
  const required = verb === 'need' && matches(words, '* to|for *');
  const single =
    measure === 'time'
      ? ONCE_A_DAY.has(verb)
      : measure !== 'number' && (required || !OPEN_ENDED.has(verb));
  const ordinal = isOrdinal(number.lower) ? { ...statement, additional: false } : statement;
  return property(
    ordinal,
    party,
    [verb, ...frame, measure],
    value,
    single ? 'one' : 'one-if-changed',
  );
}

/** A measure named in passing: "…my best time of 91 seconds", "…my rent, which is 900". */
export function readMentionedMeasure(statement: Statement): Reading | null {
  const { rest, tense, speaker } = statement;
  const at = rest.findLastIndex(
    ({ lower }, i) =>
      /^(?:my|our|their|user's)$/.test(lower) && rest.slice(i).some((word) => has(word, 'Number')),
  );
  if (at < 0 || tense === 'past' || tense === 'former') return null;
  const [phrase, value] = capture(rest.slice(at + 1), '* ,? which is now|currently? *', '* of *');
  const [owner] = rest.slice(at);
  if (owner === undefined || phrase === undefined || value === undefined || phrase.length > 4)
    return null;
  const party = partyOf([{ ...owner, lower: 'my', tags: new Set() }, ...phrase], speaker);
  const [amount] = splitAt(
    value,
    (word, i) => i > 1 || has(word, 'Sign') || isIn(word, PREPOSITIONS),
  );
  if (
    !has(amount[0], 'Number') ||
    !(ATTRIBUTES.has(party.nouns.at(-1) ?? '') || party.nouns.includes('best'))
  )
    return null;
  const facet = facetOf('', amount, party.nouns);
  return (
    facet && property({ ...statement, negated: false }, party, facet.key, facet.value, facet.room)
  );
}
