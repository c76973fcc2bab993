import {
  LANGUAGES,
  PROGRAMMING_LANGUAGES,
  QUALITIES,
  TOOL_KINDS,
} from '../classify/lexicon/kinds.js';
import { WEEKDAYS } from '../classify/lexicon/attributes.js';
import { DETERMINERS, PREPOSITIONS } from '../grammar/function-words.js';
import { singularOf } from '../grammar/inflect.js';
import { isClockTime } from '../grammar/numbers.js';
import { matches, splitAt } from '../grammar/pattern.js';
import { has, isIn } from '../grammar/words.js';
import type { Word, Words } from '../grammar/words.js';
import type { Clause } from '../grammar/clause.js';
import { kindOf } from '../verify/lexicon/kinds.js';

/** Where a value starts in a statement, and where it ends. */
export type Slot = readonly [start: number, end: number];

type Shape = 'date' | 'time' | 'number' | 'name';

export function shapeOf(word: Word | undefined): Shape | null {
  const lower = word?.lower ?? '';
  if (has(word, 'When', 'WeekDay', 'Month') || WEEKDAYS.has(singularOf(lower))) return 'date';
  if (isClockTime(lower)) return 'time';
  if (has(word, 'Number')) return 'number';
  return has(word, 'Name', 'Code') && !has(word, 'Owner') ? 'name' : null;
}

/** In "3 May" the number is part of the date. */
function shapeAt(words: Words, at: number): Shape | null {
  const dated = has(words[at], 'Number') && [at - 1, at + 1].some((i) => has(words[i], 'Month'));
  return dated ? 'date' : shapeOf(words[at]);
}

function sortOf(word: Word | undefined): string | undefined {
  const lower = word?.lower ?? '';
  if (LANGUAGES.has(lower)) return 'language';
  if (has(word, 'Name') && (TOOL_KINDS.has(lower) || PROGRAMMING_LANGUAGES.has(lower)))
    return 'tool';
  if (has(word, 'Name'))
    return has(word, 'Place') ? 'place' : has(word, 'Person') ? 'person' : undefined;
  return word && (QUALITIES.get(word.lower) ?? kindOf(word.lower));
}

function shapedSlot({ words, rest }: Clause, value: Words, old: Words): Slot | null {
  const shape = shapeAt(value, 0);
  const fits = (at: number): boolean =>
    shapeAt(words, at) === shape ||
    (shape === 'name' && /^\d\p{Lu}/u.test(words[at]?.text ?? '')) ||
    (shape === 'time' && shapeAt(words, at) === 'number') ||
    (shape === 'number' && shapeAt(words, at) === 'time');
  const starts = [...words.keys()].filter((i) => fits(i) && !fits(i - 1));
  const named = starts.filter((i) => words[i]?.lower === old[0]?.lower);
  const sort = sortOf(value[0]);
  const alike = starts.filter((i) => sort !== undefined && sortOf(words[i]) === sort);
  const inRest = starts.filter((i) => i >= words.length - rest.length);
  const [start, ...others] = [named, alike, inRest, starts].find(({ length }) => length > 0) ?? [];
  if (start === undefined || others.length > 0) return null;
  // People and places share names, so only those two sorts may stand for each other.
  const sorts = new Set([sort, sortOf(words[start])].map((one) => one?.replace('person', 'place')));
  if (sorts.size > 1 && !sorts.has(undefined)) return null;
  return [start, start + splitAt(words.slice(start), (_, i) => !fits(start + i))[0].length];
}

/** A plain word takes the place of the one named, of one of its sort, or of the only object. */
function plainSlot({ words, rest }: Clause, value: Words, old: Words): Slot | null {
  const from = words.length - rest.length;
  const sort = sortOf(value.at(-1));
  const places = (fits: (word: Word) => boolean): number[] =>
    words.flatMap((word, i) => (fits(word) ? [i] : []));
  const named = places(({ lower }) => lower === old.at(-1)?.lower);
  const alike = places((word) => sort !== undefined && sortOf(word) === sort);
  const lead = matches(rest, '#Adjective to|of *') ? 2 : Number(isIn(rest[0], PREPOSITIONS));
  const object = rest.slice(lead + Number(isIn(rest[lead], DETERMINERS)));
  const simple =
    object.length <= 2 &&
    object.every((word) => has(word, 'Noun', 'Gerund') && !has(word, 'Pronoun')) &&
    !has(value.at(-1), 'Adjective');
  // "The weather" is no rival to "a dog".
  const article = (word: Word | undefined): string =>
    isIn(word, DETERMINERS) ? (word?.lower.replace(/^an$/, 'a') ?? '') : '';
  const only =
    simple && object.length > 0 && article(value[0]) === article(rest[lead])
      ? [words.length - 1]
      : [];
  const [last, ...others] = [named, alike, only].find(({ length }) => length > 0) ?? [];
  if (last === undefined || others.length > 0) return null;
  const whole = last === words.length - 1 && simple && value.length >= object.length;
  const start = whole ? words.length - object.length : last;
  const determined =
    isIn(value[0], DETERMINERS) && start > from && isIn(words[start - 1], DETERMINERS);
  return [start - Number(determined), last + 1];
}

/** Where the one value stands that a new one corrects; null if that is not clear. */
export function slotIn(clause: Clause, value: Words, old: Words): Slot | null {
  const shaped = shapeOf(value[0]) !== null;
  // A name typed in lower case looks like a plain word.
  const named = shapeOf(value[0]) === 'name' && !/\p{Lu}/u.test(value[0]?.text ?? '');
  return (
    (shaped ? shapedSlot(clause, value, old) : null) ??
    (!shaped || named ? plainSlot(clause, value, old) : null)
  );
}
