import type { CalendarDate, Moment } from '#contracts';
import { DAY_MS, MINUTE_MS } from './moment.js';

export const MONTHS: readonly string[] =
  'January February March April May June July August September October November December'.split(
    ' ',
  );

/** Inclusive bounds in epoch milliseconds. */
export interface Span {
  readonly from: number;
  readonly to: number;
}

/** A day on the speaker's own calendar. Sums on it are done in UTC, so no server's zone shows. */
export interface Day {
  readonly year: number;
  readonly month: number;
  readonly day: number;
  /** 0 is Monday. */
  readonly weekday: number;
  /** Its midnight, as if the speaker's clock were UTC. */
  readonly start: number;
}

/** A month or a day out of range rolls over, so `dayOf(2021, 0, 1)` is in December 2020. */
export function dayOf(year: number, month: number, day: number): Day {
  return dayAt(new Date(0).setUTCFullYear(year, month - 1, day));
}

export function dayAt(clock: number): Day {
  const date = new Date(clock);
  return {
    year: date.getUTCFullYear(),
    month: date.getUTCMonth() + 1,
    day: date.getUTCDate(),
    weekday: (date.getUTCDay() + 6) % 7,
    start: Math.floor(clock / DAY_MS) * DAY_MS,
  };
}

export function addDays(day: Day, days: number): Day {
  return dayAt(day.start + days * DAY_MS);
}

export function clockOf({ at, offsetMinutes }: Moment): number {
  return at + offsetMinutes * MINUTE_MS;
}

export function formatDay({ year, month, day }: Day): CalendarDate {
  const pad = (value: number, width: number): string => String(value).padStart(width, '0');
  return `${pad(year, 4)}-${pad(month, 2)}-${pad(day, 2)}`;
}

export function calendarDateOf(moment: Moment): CalendarDate {
  return formatDay(dayAt(clockOf(moment)));
}

/** `9 March 2021`, `March 2021` or `2021`. */
export function describeDate(date: CalendarDate): string {
  const [year, month, day] = date.split('-').map(Number);
  const monthName = month === undefined ? undefined : MONTHS[month - 1];
  return [day, monthName, year].filter((part) => part !== undefined).join(' ');
}

/** The first and last millisecond of a date, on a clock with the given offset. */
export function spanOf(date: CalendarDate, offsetMinutes = 0): Span {
  const [year = 0, month, day] = date.split('-').map(Number);
  const first = dayOf(year, month ?? 1, day ?? 1);
  const next = day === undefined ? dayOf(year, (month ?? 12) + 1, 1) : addDays(first, 1);
  const shift = offsetMinutes * MINUTE_MS;
  return { from: first.start - shift, to: next.start - shift - 1 };
}
