import { addDays, dayOf } from './calendar.js';
import type { Day } from './calendar.js';
import {
  dayPeriod,
  daysPeriod,
  monthPeriod,
  threeMonths,
  weekendPeriod,
  yearPeriod,
} from './period.js';
import type { Period } from './period.js';
import { countsFromElsewhere, phrase, relative, stepOf } from './phrase.js';
import type { PhraseRule, Setting } from './phrase.js';

const WEEKDAYS = 'monday tuesday wednesday thursday friday saturday sunday'.split(' ');
const SHORT_WEEKDAYS = 'mon|tues?|weds?|thu(?:rs?)?|fri';
const SIDE = 'this past|this last|this coming|last|next|this';
const PART_OF_DAY = 'morning|afternoon|evening|night';

function dayRule(source: string, days: number): PhraseRule {
  return {
    pattern: phrase(source),
    read: ([words = ''], setting) => {
      const inATitle = /^[A-Z][a-z]/.test(words) && /\b(?:[A-Z]\w+|of|the) $/.test(setting.before);
      if (inATitle || (/^last/i.test(words) && countsFromElsewhere(setting))) return null;
      return relative(dayPeriod(addDays(setting.today, days)));
    },
  };
}

function weekPeriod(today: Day, step: number): Period {
  const monday = addDays(today, step * 7 - today.weekday);
  const name = `the week ${['before', 'of', 'after'][step + 1] ?? ''} ${dayPeriod(today).name}`;
  // People also say "last week" of any of the past seven days.
  return daysPeriod(monday, step < 0 ? addDays(today, -1) : addDays(monday, 6), name);
}

function weekend({ today, tense }: Setting, side: string): Period {
  const over = stepOf(side) === 0 && today.weekday < 5 && tense() === 'past';
  const ahead = /next/i.test(side) && today.weekday >= 5;
  const weeks = over || stepOf(side) < 0 ? -1 : Number(ahead);
  return weekendPeriod(addDays(today, 5 - today.weekday + weeks * 7));
}

function unitPeriod(unit: string, side: string, setting: Setting): Period {
  const { year, month } = setting.today;
  const step = stepOf(side);
  if (unit === 'weekend') return weekend(setting, side);
  if (unit === 'week') return weekPeriod(setting.today, step);
  if (unit === 'month') return monthPeriod(year, month + step);
  if (unit === 'year') return yearPeriod(year + step);
  const quarters = year * 4 + Math.floor((month - 1) / 3) + step;
  const [itsYear, quarter] = [Math.floor(quarters / 4), quarters % 4];
  return threeMonths(itsYear, quarter * 3 + 1, `Q${quarter + 1} ${itsYear}`);
}

function weekdayOf(name: string): number {
  return WEEKDAYS.findIndex((weekday) => weekday.startsWith(name.slice(0, 3).toLowerCase()));
}

/** Days from today to the weekday, or null where it names no single day ("bin day is Friday"). */
function daysToWeekday(weekday: number, side: string | undefined, setting: Setting): number | null {
  const ahead = (weekday - setting.today.weekday + 7) % 7;
  const step = stepOf(side ?? '');
  if (step !== 0) return step < 0 ? ahead - 7 : ahead || 7;
  const tense = setting.tense();
  if (side === undefined) {
    const pointed = /\b(?:on|since|by|until|till|before|due) $/i.test(setting.before);
    const named = /\b(?:to|from|and|or|through|of|an?|that|one|[A-Z]\w+),? $/.test(setting.before);
    const ends = /^(?:$|[.,!?;]| (?:at|I|we)\b)/i.test(setting.after);
    if (tense === 'habit' || (!pointed && (named || !ends || tense === 'present'))) return null;
  }
  if (tense === 'past') return ahead === 0 && side !== undefined ? 0 : ahead - 7;
  return ahead === 0 && side === undefined ? 7 : ahead;
}

/** Days, weeks, months and years named by how they lie to today. */
export const NEARBY_PHRASES: readonly PhraseRule[] = [
  dayRule('(?:the )?day before yesterday|the night before last', -2),
  dayRule('(?:the )?day after tomorrow', 2),
  dayRule(`yesterday(?: (?:${PART_OF_DAY}))?|last (?:night|evening)`, -1),
  dayRule(`tomorrow(?: (?:${PART_OF_DAY}))?`, 1),
  dayRule('today|tonight|this (?:morning|afternoon|evening)', 0),
  {
    pattern: phrase(String.raw`(?:the )?([0-3]?\d)(?:st|nd|rd|th) of (last|next|this) month`),
    read: ([, number, side = ''], { today }) => {
      const day = dayOf(today.year, today.month + stepOf(side), Number(number));
      return day.day === Number(number) ? relative(dayPeriod(day)) : null;
    },
  },
  {
    pattern: phrase(`(${SIDE}) (weekend|week|month|quarter|year)`),
    read: ([, side = '', unit = ''], setting) =>
      countsFromElsewhere(setting) ? null : relative(unitPeriod(unit.toLowerCase(), side, setting)),
  },
  {
    pattern: phrase('(?<=(?:over|during|at|on) )the weekend(?! of)'),
    read: (_, setting) =>
      ['past', 'future'].includes(setting.tense()) ? relative(weekend(setting, 'this')) : null,
  },
  {
    pattern: phrase(
      `(?:(${SIDE}) )?(${WEEKDAYS.join('|')}|(?<=(?:last|next|this|on) )(?:${SHORT_WEEKDAYS}))(?: (?:${PART_OF_DAY}))?`,
    ),
    read: ([, side, name = ''], setting) => {
      if (countsFromElsewhere(setting) || /^ (?:of|\w+(?:ing|ight|oon)s)\b/i.test(setting.after)) {
        return null;
      }
      const days = daysToWeekday(weekdayOf(name), side, setting);
      return days === null ? null : relative(dayPeriod(addDays(setting.today, days)));
    },
  },
  {
    pattern: phrase(
      `(${WEEKDAYS.join('|')}),? (?:of )?(last|next|this) week|(last|next|this) week,? on (${WEEKDAYS.join('|')})`,
    ),
    read: ([, name, side, laterSide = '', laterName = ''], { today }) => {
      const days = stepOf(side ?? laterSide) * 7 + weekdayOf(name ?? laterName) - today.weekday;
      return relative(dayPeriod(addDays(today, days)));
    },
  },
];
