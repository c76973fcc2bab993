import type { CalendarDate } from '#contracts';
import { spanOf } from '../../time/calendar.js';
import { DAY_MS } from '../../time/moment.js';

export interface Interval {
  /** Positive when the second date is the later; 0 when they agree as far as both go. */
  readonly direction: number;
  /** "45 days (6 weeks and 3 days; 1 full month)", or "about 2 months". */
  readonly length: string;
}

/** The time between two dates, no more exact than the vaguer of them. */
export function intervalBetween(first: CalendarDate, second: CalendarDate): Interval {
  const precision = Math.min(first.length, second.length);
  const [a, b] = [first.slice(0, precision), second.slice(0, precision)];
  const direction = Number(a < b) - Number(a > b);
  return { direction, length: direction < 0 ? lengthOf(b, a) : lengthOf(a, b) };
}

function lengthOf(earlier: CalendarDate, later: CalendarDate): string {
  const [fromYear = 0, fromMonth, fromDay] = earlier.split('-').map(Number);
  const [toYear = 0, toMonth = 0, toDay = 0] = later.split('-').map(Number);
  if (fromMonth === undefined) return `about ${count(toYear - fromYear, 'year')}`;
  const monthsApart = (toYear - fromYear) * 12 + toMonth - fromMonth;
  if (fromDay === undefined)
    return `about ${withOtherUnits(count(monthsApart, 'month'), [split(monthsApart, 12, 'year', 'month')])}`;

  const days = Math.round((spanOf(later).from - spanOf(earlier).from) / DAY_MS);
  const months = monthsApart - (toDay < fromDay ? 1 : 0);
  return withOtherUnits(count(days, 'day'), [
    split(days, 7, 'week', 'day'),
    months > 0 ? count(months, 'full month') : null,
    split(months, 12, 'year', 'month'),
  ]);
}

function withOtherUnits(main: string, others: readonly (string | null)[]): string {
  const given = others.filter((other) => other !== null);
  return given.length > 0 ? `${main} (${given.join('; ')})` : main;
}

function split(amount: number, size: number, large: string, small: string): string | null {
  if (amount < size) return null;
  const whole = count(Math.floor(amount / size), large);
  return amount % size === 0 ? whole : `${whole} and ${count(amount % size, small)}`;
}

function count(amount: number, unit: string): string {
  return `${amount} ${unit}${amount === 1 ? '' : 's'}`;
}
