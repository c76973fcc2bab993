import { DETERMINERS, PREPOSITIONS } from '../../grammar/function-words.js';
import { isGerund, singularOf } from '../../grammar/inflect.js';
import { isClockTime, isOrdinal } from '../../grammar/numbers.js';
import { matches } from '../../grammar/pattern.js';
import { wordSet } from '../../grammar/word-set.js';
import { has, isIn } from '../../grammar/words.js';
import type { Word, Words } from '../../grammar/words.js';
import type { Room } from '../claim.js';
import {
  APPROXIMATORS,
  ATTRIBUTES,
  CURRENCIES,
  JUDGEMENTS,
  STREETS,
  TIME_UNITS,
  TIMES,
  WEEKDAYS,
} from '../lexicon/attributes.js';
import { LANGUAGES, PROGRAMMING_LANGUAGES, QUALITIES, TOOL_KINDS } from '../lexicon/kinds.js';
import { keyWordsOf } from '../normalise.js';
import { isName, leadingPhrase } from '../phrases.js';

/** Which property of a thing some words give: "on port 5433" gives its port. */
export interface Facet {
  readonly key: readonly string[];
  readonly value: Words;
  readonly room: Room;
}

const PLACING = wordSet('in at on under behind inside near beside next');
/** Their values may be adjectives, where for other attributes an adjective is only a comment. */
const GRADED = wordSet(
  'colour theme mode level status priority severity size plan tier format type',
);
/** Attributes whose value may follow "in" or "at". Any other is only kept there. */
const PLACES = wordSet(
  'location region zone address folder directory path url format currency language',
);
const KINDS: ReadonlySet<string> = new Set(TOOL_KINDS.values());

function isDay(word: Word | undefined): boolean {
  return has(word, 'When', 'Month') || WEEKDAYS.has(singularOf(word?.lower ?? ''));
}

function when(preposition: string, value: Words, head: string): Facet | null {
  const [first] = value;
  const day = value.slice(0, 2).some(isDay) || matches(value, 'the #Number');
  const bareHour = preposition === 'at' && matches(value, '#Number');
  const clock = isClockTime(first?.lower ?? '') || isClockTime(value[1]?.lower ?? '') || bareHour;
  if (!day && !clock) return null;
  const recurring = /^every$|days$/.test(first?.lower ?? '');
  return {
    key: TIMES.has(head) ? [] : [day ? 'date' : 'time'],
    value,
    room: recurring ? 'one-if-changed' : 'one',
  };
}

/** "Port 5433", "Node 18", "the third floor": the noun is the property. */
function numbered(value: Words, head: string): Facet | null {
  const [label, number] = value[0]?.lower === 'the' ? value.slice(1) : value;
  if (label === undefined || number === undefined || isIn(label, DETERMINERS)) return null;
  const ordinal = isOrdinal(label.lower);
  const labelled =
    !has(label, 'Number') &&
    !isIn(label, APPROXIMATORS) &&
    (has(number, 'Number') || /^\p{L}{1,2}\d|^\p{Lu}$/u.test(number.text));
  if (!ordinal && !labelled) return null;
  const key = keyWordsOf([ordinal ? number : label]).filter((noun) => noun !== head);
  return { key, value: [ordinal ? label : number], room: 'one' };
}

function measureOf(value: Words, head: string): string[] {
  const number = value[0]?.text ?? '';
  const [unit = ''] = keyWordsOf(value.slice(1, 2));
  if (ATTRIBUTES.has(head)) return [];
  if (matches(value, '* old')) return ['age'];
  if (/^[$€£¥]/.test(number) || CURRENCIES.has(unit)) return ['price'];
  if (matches(value, '* wide|tall|high|deep|away')) return keyWordsOf(value.slice(-1));
  if (matches(value, '* long') || TIME_UNITS.has(unit)) return ['length'];
  if (number.endsWith('%')) return ['percentage'];
  return countOf(unit === '' ? [] : [unit], head);
}

/** The key for how many of something a thing has. A group's number of people is its size. */
export function countOf(counted: readonly string[], head: string): string[] {
  const people =
    counted.length === 0 || /^(?:person|people|member|employee|staff|strong)$/.test(counted.join());
  if (people && /^(?:team|company|group|class|staff|club)$/.test(head)) return ['size'];
  return counted.length === 0 ? [] : [...counted, 'count'];
}

function placed(preposition: string, value: Words, head: string): Facet | null {
  const [place] = leadingPhrase(value[0]?.lower === 'to' ? value.slice(1) : value);
  const named =
    isName(place) || has(place[0], 'Code') || /^[a-z]+(?:-[a-z\d]+)+$/.test(place[0]?.text ?? '');
  if (named && KINDS.has(head)) return { key: [], value: place, room: 'one' };
  if (!named && !isIn(place[0], DETERMINERS) && !has(place.at(-1), 'Name')) return null;
  const known = place.some((word) => has(word, 'Place'));
  const street = isIn(place.at(-1), STREETS);
  const hosted =
    named &&
    !known &&
    !street &&
    (preposition === 'on' || place.some(({ lower }) => TOOL_KINDS.has(lower)));
  const written = place.some(
    ({ lower }) => LANGUAGES.has(lower) || PROGRAMMING_LANGUAGES.has(lower),
  );
  const key = written ? 'language' : street ? 'address' : hosted ? 'platform' : 'location';
  const wide = place.some((word) => has(word, 'Country'));
  return {
    key: [key],
    value: named ? place : value,
    room: (known || street) && !wide ? 'one' : 'one-if-changed',
  };
}

/** "Is too short" and "is hard to spell" comment on a thing and leave its value alone. */
function isComment(value: Words, head: string): boolean {
  const [first, last] = [value[0], value.at(-1)];
  if (
    matches(
      value,
      'a|way bit|lot|little|too *?',
      'to|that|so|too|how|what|why|pretty *',
      '#Adjective to|for|than *',
    )
  )
    return true;
  if (GRADED.has(head))
    return /(?:[ai]ble|ful|ous)$|^(?:wrong|fine|right|correct|good|bad|unknown|important)$/.test(
      last?.lower ?? '',
    );
  if (!has(last, 'Adjective', 'PastTense', 'Adverb', 'Comparable') && !isGerund(first?.lower ?? ''))
    return false;
  return !ATTRIBUTES.has(head) || isIn(last, JUDGEMENTS) || /(?:ed|ing)$/.test(last?.lower ?? '');
}

function described(value: Words, nouns: readonly string[]): Facet | null {
  const head = nouns.at(-1) ?? '';
  const chosen = nouns.some((noun) => /^(?:favourite|default|preferred|primary|go-to)$/.test(noun));
  const quality = value.length <= 2 ? QUALITIES.get(value.at(-1)?.lower ?? '') : undefined;
  const bare = value.length === 1 || quality === 'colour';
  if (quality !== undefined && bare && !chosen && !GRADED.has(head))
    return { key: quality === head ? [] : [quality], value, room: 'one' };
  if (matches(value, '#Demonym') && !chosen && !ATTRIBUTES.has(head)) return null;
  if (isName(value) || has(value[0], 'Code', 'Quoted') || matches(value, 'the * one'))
    return { key: [], value, room: 'one' };
  if (value.length > 6 || (isIn(value.at(-1), JUDGEMENTS) && !GRADED.has(head))) return null;
  if (chosen)
    return matches(value, 'to|that|so|too *', '#PastTense *?')
      ? null
      : { key: [], value, room: 'one' };
  if (isComment(value, head)) return null;
  // "A mess" is no rival to "a ThinkPad".
  const sort = matches(value, 'a|an *') && !value.some((word) => has(word, 'Name', 'Code'));
  return {
    key: sort ? ['kind'] : [],
    value,
    room:
      ATTRIBUTES.has(head) && !sort && value.length <= 3 && !has(value.at(-1), 'Adjective')
        ? 'one'
        : 'one-if-changed',
  };
}

/** `preposition` is the one that the words came after, or '' when they follow the verb. */
export function facetOf(preposition: string, words: Words, nouns: readonly string[]): Facet | null {
  const head = nouns.at(-1) ?? '';
  const value = isIn(words[0], APPROXIMATORS) && has(words[1], 'Number') ? words.slice(1) : words;
  if (
    value.length === 0 ||
    (isIn(value[0], PREPOSITIONS) && value.length > 1 && preposition === '')
  )
    return null;
  const counted = has(value[0], 'Number') && !isOrdinal(value[0]?.lower ?? '');
  const address =
    counted && isIn(value.at(-1), STREETS) && !ATTRIBUTES.has(head) && preposition !== '';
  return (
    when(preposition, value, head) ??
    (counted && !address ? { key: measureOf(value, head), value, room: 'one' } : null) ??
    (address ? { key: ['address'], value, room: 'one' } : null) ??
    (preposition === '' && !ATTRIBUTES.has(head) ? null : numbered(value, head)) ??
    (PLACING.has(preposition) && !PLACES.has(head) ? placed(preposition, value, head) : null) ??
    (preposition === '' || (PLACES.has(head) && PLACING.has(preposition))
      ? described(value, nouns)
      : null)
  );
}
