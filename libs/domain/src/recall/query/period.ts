import type { Moment } from '#contracts';
import { calendarDateOf, type Span } from '../../time/calendar.js';
import { DAY_MS } from '../../time/moment.js';
import type { ResolvedDate } from '../../time/resolve-dates.js';
import { dateMarker } from '../terms/markers.js';

const MAX_DAY_MARKERS = 16;
const MAX_MONTH_MARKERS = 11;
const MAX_YEAR_MARKERS = 5;

/** People tell of things in the days after they happen, and seldom long before. */
export const TOLD_WITHIN_MS = { before: DAY_MS, after: 7 * DAY_MS } as const;

export function toldWithin({ from, to }: Span): Span {
  return { from: from - TOLD_WITHIN_MS.before, to: to + TOLD_WITHIN_MS.after };
}

/** The markers of the days, months or years that a span covers: the finest of which it has few. */
export function periodMarkers({ from, to }: Span, { offsetMinutes }: Moment): string[] {
  if (to - from > MAX_YEAR_MARKERS * 366 * DAY_MS) return [];
  const days: string[] = [];
  for (let at = from; at <= to; at += DAY_MS) days.push(calendarDateOf({ at, offsetMinutes }));
  const months = new Set(days.map((day) => day.slice(0, 7)));
  const years = new Set(days.map((day) => day.slice(0, 4)));
  if (days.length <= MAX_DAY_MARKERS) return days.map(dateMarker);
  return [...(months.size <= MAX_MONTH_MARKERS ? months : years)].map(dateMarker);
}

/** A relative date beside a written one ("the week before 3 May") counts from that, not from now. */
export function periodsOf(dates: readonly ResolvedDate[]): Span[] {
  const written = dates.filter(({ relative }) => !relative);
  return (written.length > 0 ? written : dates).slice(0, 3).map(({ from, to }) => ({ from, to }));
}
