import { digitsOf } from '../../grammar/numbers.js';
import { wordGroups } from '../../grammar/word-set.js';
import type { Word } from './words.js';

export interface Quantity {
  readonly word: Word;
  /** In a normal form: `1200` for "1,200" and "1.2k", `15:00` for "3pm". */
  readonly value: string;
  readonly unit: string | null;
  /** The stem of what is counted. */
  readonly of: string | null;
}

const MULTIPLES = new Map(
  Object.entries({
    dozen: 12,
    hundred: 100,
    thousand: 1e3,
    k: 1e3,
    grand: 1e3,
    million: 1e6,
    billion: 1e9,
  }),
);
const OTHER_WORDS = wordGroups({
  '0.5': 'half',
  1: 'first once',
  2: 'second twice 两 二',
  3: 'third thrice 三',
  4: 'fourth 四',
  5: 'fifth 五',
  6: 'sixth 六',
  7: 'seventh 七',
  8: 'eighth 八',
  9: 'ninth 九',
  10: 'tenth 十',
  11: 'eleventh',
  12: 'twelfth',
});
const UNITS = wordGroups({
  second: 'sec secs seconds',
  millisecond: 'ms millisecond milliseconds',
  minute: 'min mins minute minutes',
  hour: 'h hr hrs hour hours',
  day: 'day days',
  week: 'week weeks',
  month: 'month months',
  year: 'yr yrs year years',
  kilometre: 'km kilometre kilometres kilometer kilometers',
  metre: 'metre metres meter meters',
  centimetre: 'cm centimetres centimeters',
  mile: 'mi mile miles',
  foot: 'ft foot feet',
  inch: 'inch inches',
  kilogram: 'kg kilo kilos kilogram kilograms',
  gram: 'g gram grams',
  milligram: 'mg milligram milligrams',
  litre: 'l litre litres liter liters',
  millilitre: 'ml millilitres milliliters',
  pound: '£ gbp lb lbs pound pounds quid',
  dollar: '$ usd dollar dollars bucks',
  euro: '€ eur euro euros',
  yen: '¥ jpy yen',
  percent: '% percent',
  megabyte: 'mb mib megabytes',
  gigabyte: 'gb gib gigabytes gigs',
  terabyte: 'tb tib terabytes',
  celsius: 'c celsius',
  fahrenheit: 'f fahrenheit',
});

function valueOf(lower: string): number | null {
  const plain = lower.replace(/,(?=\d{3}(?!\d))/g, '').replace(',', '.');
  const digits = /^\d/.test(plain) ? plain : (digitsOf(lower) ?? OTHER_WORDS.get(lower));
  return digits === undefined || !/^\d{1,15}(?:\.\d+)?$/.test(digits) ? null : Number(digits);
}

function clockTime(lower: string, next: string): string | null {
  const [, hour, minute, half] =
    /^(\d\d?)(?:[:.](\d\d))?(?: ?([ap]) ?m\b)?/.exec(`${lower} ${next}`) ?? [];
  if (hour === undefined || (half === undefined && !/^\d\d?:\d\d$/.test(lower))) return null;
  const hours = half === undefined ? Number(hour) : (Number(hour) % 12) + (half === 'p' ? 12 : 0);
  return `${hours}:${minute ?? '00'}`;
}

/** Reads on through "two hundred and fifty", and gives the value and the words that it took. */
function spelledOut(words: readonly Word[], start: number, first: number): [number, number] {
  let [total, group, at] = [0, first, start + 1];
  for (; at < words.length && /^[ -]$/.test(words[at]?.gap ?? ''); at++) {
    const lower = words[at]?.lower ?? '';
    const [multiple, more] = [MULTIPLES.get(lower), /^\d/.test(lower) ? null : valueOf(lower)];
    const open =
      group === 0 || group % 100 === 0 || (group >= 20 && group % 10 === 0 && (more ?? 10) < 10);
    if (multiple !== undefined && multiple < 1000) group *= multiple;
    else if (multiple !== undefined) [total, group] = [total + group * multiple, 0];
    else if (more !== null && open) group += more;
    else if (lower !== 'and' || group % 100 !== 0 || digitsOf(words[at + 1]?.lower ?? '') === null)
      break;
  }
  return [total + group, at - start];
}

/** The value at a word, how many words it takes, and a unit that is written into it. */
function readNumber(words: readonly Word[], at: number): [string, number, string?] | null {
  const lower = words[at]?.lower ?? '';
  if (!/\d/.test(lower) && valueOf(lower) === null && !MULTIPLES.has(lower)) return null;
  const next = `${words[at + 1]?.lower ?? ''} ${words[at + 2]?.lower ?? ''}`;
  const clock = clockTime(digitsOf(lower) ?? lower, next);
  if (clock !== null) return [clock, /^[ap]m /.test(next) ? 2 : /^[ap] m$/.test(next) ? 3 : 1];
  const [, figure = lower, suffix = ''] = /^(\d[\d.,]{0,20})([a-z]{1,4})$/.exec(lower) ?? [];
  const multiple = lower.length > 1 && lower !== 'grand' ? MULTIPLES.get(lower) : undefined;
  const first = valueOf(figure) ?? multiple ?? null;
  if (first === null || !(/^(?:|k|st|nd|rd|th|x)$/.test(suffix) || UNITS.has(suffix))) {
    return /\d/.test(lower) ? [lower.replace(/^v(?=\d)/, ''), 1] : null;
  }
  // Version 3.10 is not 3.1, though 3.50 euros are 3.5.
  if (
    /^\d+\.[1-9]0$/.test(lower) &&
    !/[$€£]/.test(words[at]?.gap ?? '') &&
    !UNITS.has(words[at + 1]?.lower ?? '')
  )
    return [lower, 1];
  const [value, length] = spelledOut(words, at, suffix === 'k' ? first * 1000 : first);
  return [String(value), length, suffix];
}

/** "Cats" in "two cats", and "shirt" in "30 for the shirt". */
function countedAfter(words: readonly Word[], start: number): string | null {
  const next = words
    .slice(start, start + 3)
    .find(({ lower, gap }) => !/^(?:for|on|of|the|a|my)$/.test(lower) || gap !== ' ');
  return next?.role === 'claim' && /^[ °-]{0,2}$/.test(next.gap) ? next.stem : null;
}

/** Finds the numbers, in digits or words, and marks their words and units as such. */
export function markQuantities(words: readonly Word[], text: string): Quantity[] {
  const quantities: Quantity[] = [];
  for (const [at, word] of words.entries()) {
    const number = word.role === 'number' || word.person !== null ? null : readNumber(words, at);
    if (number === null) continue;
    const [value, length, suffix = ''] = number;
    const next = words[at + length];
    const end = word.index + word.text.length;
    const sign = /[$€£¥%]/.exec(
      `${word.gap.slice(-1)}${text
        .slice(end, end + 2)
        .trim()
        .charAt(0)}`,
    )?.[0];
    const follows = next !== undefined && /^[ °-]{0,2}$/.test(next.gap);
    const spelled = follows ? UNITS.get(next.lower) : undefined;
    const unit = UNITS.get(suffix) ?? UNITS.get(sign ?? '') ?? spelled ?? null;
    const minus = /(?:^|\s)[-−]$/.test(word.gap) && !word.gap.includes('\n') && at > 0;
    quantities.push({
      word,
      value: minus ? `-${value}` : value,
      unit,
      of: countedAfter(words, at + length),
    });
    for (const part of words.slice(at, at + length + Number(spelled !== undefined))) {
      if (part.role !== 'date') part.role = 'number';
    }
  }
  return quantities;
}
