import { addDays, dayAt } from './calendar.js';
import type { Day } from './calendar.js';
import { MINUTE_MS } from './moment.js';
import { dayPeriod, daysPeriod, monthPeriod, weekendPeriod, yearPeriod } from './period.js';
import type { Period } from './period.js';
import { phrase, relative } from './phrase.js';
import type { PhraseRule } from './phrase.js';

const SMALL =
  'one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen'.split(
    ' ',
  );
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');
const SPELLED = `(?:${TENS.join('|')})(?:[ -](?:${SMALL.slice(0, 9).join('|')}))?|${SMALL.join('|')}`;
const COUNT = String.raw`(?:a )?couple(?: of)?|(?:a )?few|several|\d{1,3}|${SPELLED}|an?`;
const ROUGHLY = '(?:(about|around|roughly|almost|nearly|(?:just )?over|maybe) )?';
const UNIT = '(day|weekend|week|fortnight|month|year|decade)s?';
/** "Two or three days ago" and "half a year ago" end in a phrase that means another time. */
const PART_OF_A_COUNT = /(?:\b(?:or|half|hundred|thousand|than)|\d to|\d,) ?$/i;

const DAYS: Readonly<Record<string, number>> = {
  day: 1,
  weekend: 7,
  week: 7,
  fortnight: 14,
  month: 30.44,
  year: 365.25,
  decade: 3652.5,
};

interface Count {
  readonly likely: number;
  readonly least: number;
  readonly most: number;
}

function countOf(words: string): Count {
  if (/couple/i.test(words)) return { likely: 2, least: 2, most: 3 };
  if (/few|several/i.test(words)) return { likely: 3, least: 2, most: 6 };
  const value = (word: string): number =>
    TENS.includes(word) ? (TENS.indexOf(word) + 2) * 10 : SMALL.indexOf(word) + 1;
  const spelled = words.toLowerCase().split(/[ -]/).map(value);
  const exact = /\d/.test(words) ? Number(words) : spelled.reduce((a, b) => a + b) || 1;
  return { likely: exact, least: exact, most: exact };
}

function counted(today: Day, words: string, unit: string, sign: number, rough: boolean): Period {
  const { likely, least, most } = countOf(words);
  const exact = least === most && !rough;
  const at = (count: number): Day => addDays(today, sign * Math.round(count * (DAYS[unit] ?? 1)));
  if (unit === 'weekend') {
    return weekendPeriod(addDays(today, 5 - today.weekday + sign * 7 * likely));
  }
  if (exact && unit === 'day') return dayPeriod(at(likely));
  if (exact && unit === 'month') return monthPeriod(today.year, today.month + sign * likely);
  if (exact && unit === 'year') return yearPeriod(today.year + sign * likely);

  const [near, far] = [at(least - 0.5), at(most + 0.5)];
  const { from, to } = sign < 0 ? daysPeriod(far, near, '') : daysPeriod(near, far, '');
  const middle = at(likely);
  const long = unit === 'year' || unit === 'decade';
  const period = long ? yearPeriod(middle.year) : monthPeriod(middle.year, middle.month);
  const short = !long && unit !== 'month';
  // Kept as a distance from a known day: the words give no exact day, and a month would say less.
  const distance = `${words.toLowerCase()} ${unit}${likely === 1 ? '' : 's'}`;
  const name = `${distance} ${sign < 0 ? 'before' : 'after'} ${dayPeriod(today).name}`;
  return short
    ? { ...period, from, to, preposition: rough ? 'around' : '', name }
    : { ...period, from, to, preposition: 'around' };
}

function distanceRule(source: string, sign: number, needsFuture = false): PhraseRule {
  return {
    pattern: phrase(source),
    read: ([, rough, count = '', unit = ''], { today, before, after, tense }) => {
      if (PART_OF_A_COUNT.test(before)) return null;
      // "I built it in two weeks" is how long it took.
      if (needsFuture && (tense() !== 'future' || /^ (?:of|or|and a)\b/i.test(after))) return null;
      return relative(counted(today, count, unit.toLowerCase(), sign, rough !== undefined));
    },
  };
}

/** Dates given as a distance from today. */
export const COUNTED_PHRASES: readonly PhraseRule[] = [
  distanceRule(`${ROUGHLY}(${COUNT}) ${UNIT} (?:ago|back(?! (?:to|and|in|on|at)\\b))`, -1),
  distanceRule(`(?:in )?${ROUGHLY}(${COUNT}) ${UNIT} from (?:now|today)`, 1),
  distanceRule(`in ${ROUGHLY}(${COUNT}) ${UNIT}(?:['’]? time)?`, 1, true),
  {
    pattern: phrase(`${ROUGHLY}(${COUNT}) (hour|minute)s? ago`),
    read: ([, , count = '', unit = ''], { clock, before }) => {
      if (PART_OF_A_COUNT.test(before)) return null;
      const minutes = countOf(count).likely * (/hour/i.test(unit) ? 60 : 1);
      return relative(dayPeriod(dayAt(clock - minutes * MINUTE_MS)));
    },
  },
  {
    pattern: phrase('the other (?:day|night)'),
    read: (_, { today, tense }) =>
      tense() === 'past' ? relative(counted(today, 'a few', 'day', -1, false)) : null,
  },
  {
    pattern: phrase(
      `(?:the|these) (last|past|next|coming) (?:(${COUNT}) )?(day|week|month|year)s?`,
    ),
    read: ([, side = '', count, unit = ''], { today, before, after }) => {
      if (!/\b(?:in|over|during|within) $/i.test(before) || /^ (?:of|at)\b/i.test(after))
        return null;
      const days = Math.round(countOf(count ?? 'one').most * (DAYS[unit.toLowerCase()] ?? 1));
      const length = count === undefined ? unit : `${count} ${unit}s`;
      const name = (word: string): string => `the ${length} ${word} ${dayPeriod(today).name}`;
      return relative(
        /last|past/i.test(side)
          ? daysPeriod(addDays(today, -days), today, name('before'))
          : daysPeriod(today, addDays(today, days), name('after')),
      );
    },
  },
];
