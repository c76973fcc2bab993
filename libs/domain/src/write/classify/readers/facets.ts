import { DETERMINERS, PREPOSITIONS } from '../../grammar/function-words.js';
import { isGerund, singularOf } from '../../grammar/inflect.js';
import { isClockTime, isOrdinal } from '../../grammar/numbers.js';
import { capture, matches } from '../../grammar/pattern.js';
import { wordSet } from '../../grammar/word-set.js';
import { has, isIn } from '../../grammar/words.js';
import type { Word, Words } from '../../grammar/words.js';
import type { Room } from '../claim.js';
import { APPROXIMATORS, ATTRIBUTES, TIME_UNITS, TIMES, WEEKDAYS } from '../lexicon/attributes.js';
import { QUALITIES, TOOL_KINDS } from '../lexicon/kinds.js';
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
const GRADED = wordSet('colour theme mode level status priority severity size plan tier format type');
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
  const recurring = /days$/.test(first?.lower ?? '');
  return { key: TIMES.has(head) ? [] : [day ? 'date' : 'time'], value, room: recurring ? 'one-if-changed' : 'one' };
}

/** "Port 5433", "Node 18", "the third floor": the noun is the property. */
function numbered(value: Words, head: string): Facet | null {
  const [label, number] = value[0]?.lower === 'the' ? value.slice(1) : value;
  if (label === undefined || number === undefined || isIn(label, DETERMINERS)) return null;
  const ordinal = isOrdinal(label.lower);
  const labelled = !has(label, 'Number') && !isIn(label, APPROXIMATORS) && (has(number, 'Number') || /^\p{L}{1,2}\d|^\p{Lu}$/u.test(number.text));
  if (!ordinal && !labelled) return null;
  const key = keyWordsOf([ordinal ? number : label]).filter((noun) => noun !== head);
  return { key, value: [ordinal ? label : number], room: 'one' };
}

function amount(value: Words, head: string): Facet {
  if (ATTRIBUTES.has(head)) return { key: [], value, room: 'one' };
  const [unit = ''] = keyWordsOf(value.slice(1, 2));
  if (matches(value, '* old')) return { key: ['age'], value, room: 'one' };
  if (/^[$€£¥]/.test(value[0]?.text ?? '') || /^(?:euro|dollar|pound)$/.test(unit)) return { key: ['price'], value, room: 'one' };
  const [dimension = []] = capture(value, '#Number * long|wide|tall|high|deep|away');
  const measure = dimension.length > 0 ? keyWordsOf(value.slice(-1)) : TIME_UNITS.has(unit) || unit === '' ? [] : [unit];
  return { key: measure, value, room: 'one' };
}

function placed(preposition: string, value: Words, head: string): Facet | null {
  const [place] = leadingPhrase(value[0]?.lower === 'to' ? value.slice(1) : value);
  const named = isName(place) || has(place[0], 'Code') || /^[a-z]+(?:-[a-z\d]+)+$/.test(place[0]?.text ?? '');
  if (named && KINDS.has(head)) return { key: [], value: place, room: 'one' };
  const hosted = named && (preposition === 'on' || place.some(({ lower }) => TOOL_KINDS.has(lower)));
  if (!named && !isIn(place[0], DETERMINERS)) return null;
  return { key: [hosted ? 'platform' : 'location'], value: named ? place : value, room: named && !hosted ? 'one' : 'one-if-changed' };
}

function described(value: Words, nouns: readonly string[]): Facet | null {
  const head = nouns.at(-1) ?? '';
  const chosen = nouns.some((noun) => /^(?:favourite|default|preferred|primary)$/.test(noun));
  const quality = value.length <= 2 ? QUALITIES.get(value.at(-1)?.lower ?? '') : undefined;
  if (quality !== undefined && !chosen && !GRADED.has(head) && value.length === 1) return { key: [quality], value, room: 'one' };
  if (isName(value) || has(value[0], 'Code', 'Quoted') || matches(value, 'the * one')) return { key: [], value, room: 'one' };
  const last = value.at(-1);
  const comment = has(last, 'Adjective', 'PastTense') && !GRADED.has(head) && quality === undefined;
  const plainWord = value.length === 1 && /^(?:main|master|default|stable|latest)$/.test(last?.lower ?? '');
  if ((comment && !plainWord) || value.length > 6 || matches(value, 'to|that|so|too|how|what|why *')) return null;
  if (isGerund(value[0]?.lower ?? '') && !chosen) return null;
  const figurative = matches(value, 'a|an *') && !chosen;
  return { key: [], value, room: (chosen || ATTRIBUTES.has(head)) && !figurative ? 'one' : 'one-if-changed' };
}

/** `preposition` is the one that the words came after, or '' when they follow the verb. */
export function facetOf(preposition: string, words: Words, nouns: readonly string[]): Facet | null {
  const head = nouns.at(-1) ?? '';
  const value = isIn(words[0], APPROXIMATORS) && has(words[1], 'Number') ? words.slice(1) : words;
  if (value.length === 0 || isIn(value[0], PREPOSITIONS) && value.length > 1 && preposition === '') return null;
  const counted = has(value[0], 'Number') && !isOrdinal(value[0]?.lower ?? '');
  const address = counted && has(value[1], 'Name') && !ATTRIBUTES.has(head) && preposition !== '';
  return (
    when(preposition, value, head) ??
    (counted && !address ? amount(value, head) : null) ??
    (address ? { key: ['location'], value, room: 'one' } : null) ??
    (preposition === '' && !ATTRIBUTES.has(head) ? null : numbered(value, head)) ??
    (PLACING.has(preposition) && !ATTRIBUTES.has(head) ? placed(preposition, value, head) : null) ??
    (preposition === '' || (ATTRIBUTES.has(head) && !isIn(value[0], DETERMINERS) && isName(value)) ? described(value, nouns) : null)
  );
}
