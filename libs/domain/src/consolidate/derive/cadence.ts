import { dayAt } from '../../time/calendar.js';
import { DAY_MS } from '../../time/moment.js';

export interface Cadence {
  readonly period: 'day' | 'week' | 'fortnight' | 'month' | 'often';
  /** Such as "every week, on Tuesdays". */
  readonly phrase: string;
}

const WEEKDAYS = 'Mondays Tuesdays Wednesdays Thursdays Fridays Saturdays Sundays'.split(' ');
const PERIODS = [
  { period: 'day', phrase: 'every day', days: 1, slack: 0, least: 5 },
  { period: 'week', phrase: 'every week', days: 7, slack: 2, least: 3 },
  { period: 'fortnight', phrase: 'every two weeks', days: 14, slack: 2, least: 4 },
  { period: 'month', phrase: 'every month', days: 30, slack: 4, least: 3 },
] as const;
/** People skip a week, or do not mention it. */
const REGULAR_SHARE: number = 0.6;
const ROUGH_FROM: number = 6;
const OFTEN = { least: 5, spanDays: 14, medianGapDays: 10 } as const;

/** The rhythm of some days, each counted from the epoch, or null if they have none. */
export function cadenceOf(days: readonly number[]): Cadence | null {
  const sorted = [...new Set(days)].sort((a, b) => a - b);
  const gaps = sorted.slice(1).map((day, i) => day - (sorted[i] ?? day));
  const weekdays = new Set(sorted.map((day) => dayAt(day * DAY_MS).weekday));
  const span = gaps.reduce((sum, gap) => sum + gap, 0);
  for (const { period, phrase, days: length, slack, least } of PERIODS) {
    // A few scattered days often fall into a rough rhythm by chance, and seldom into an exact one.
    const allowed = sorted.length >= ROUGH_FROM ? slack : Math.max(0, slack - 2);
    const regular = gaps.filter((gap) => Math.abs(gap - length) <= allowed).length;
    const isTooDense = gaps.filter((gap) => gap < length - slack).length > gaps.length / 5;
    if (regular < least - 1 || regular < REGULAR_SHARE * gaps.length || isTooDense) continue;
    if (period === 'day' && span >= 7 && !weekdays.has(5) && !weekdays.has(6))
      return { period, phrase: 'every weekday' };
    const weekday = period === 'week' || period === 'fortnight' ? usualWeekdayOf(sorted) : null;
    return { period, phrase: weekday ? `${phrase}, on ${weekday}` : phrase };
  }
  const median = gaps.toSorted((a, b) => a - b)[Math.floor(gaps.length / 2)] ?? Infinity;
  if (sorted.length < OFTEN.least || span < OFTEN.spanDays) return null;
  // Not every occasion is told, or found: the same weekday every time is no chance.
  const hasWeeks = median <= 7 || gaps.filter((gap) => gap === 7).length >= 2;
  const isWeekly = weekdays.size <= 3 && sorted.length >= 3 * weekdays.size && hasWeeks;
  const names = [...weekdays].sort().map((weekday) => WEEKDAYS[weekday]);
  const listed = names.join(', ').replace(/, (?=\w+$)/, ' and ');
  if (isWeekly) return { period: 'week', phrase: `every week, on ${listed}` };
  return median <= OFTEN.medianGapDays ? { period: 'often', phrase: 'often' } : null;
}

function usualWeekdayOf(days: readonly number[]): string | null {
  const usual = WEEKDAYS.find(
    (_, weekday) =>
      days.filter((day) => dayAt(day * DAY_MS).weekday === weekday).length >= 0.8 * days.length,
  );
  return usual ?? null;
}
