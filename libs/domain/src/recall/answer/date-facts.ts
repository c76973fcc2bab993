import type { CalendarDate, Moment } from '#contracts';
import { calendarDateOf, describeDate } from '../../time/calendar.js';
import { datingOf, type Evidence } from './evidence.js';
import { intervalBetween } from './interval.js';

/** Gaps grow with the square of the items, so only the leading ones are compared. */
const COMPARED_ITEMS = 5;

/** The date arithmetic that an answer may need, done here because models get it wrong. */
export function dateFacts(evidence: readonly Evidence[], reference: Moment): string[] {
  if (evidence.length === 0) return [];
  const today = calendarDateOf(reference);
  const datings = evidence.map(datingOf);
  const leading = datings.slice(0, COMPARED_ITEMS).map(({ date }) => date);
  return [
    `Today is ${describeDate(today)}.`,
    ...datings.map(({ date, stated }, index) => {
      const verb = stated ? 'refers to' : 'was said on';
      return `[${index + 1}] ${verb} ${describeDate(date)}, ${relativeTo(date, today, 'today')}.`;
    }),
    ...leading.flatMap((date, index) =>
      leading
        .slice(index + 1)
        .map(
          (other, offset) =>
            `[${index + 1}] is ${relativeTo(date, other, `[${index + offset + 2}]`)}.`,
        ),
    ),
  ];
}

export function relativeTo(date: CalendarDate, other: CalendarDate, name: string): string {
  const { direction, length } = intervalBetween(date, other);
  if (direction !== 0) return `${length} ${direction > 0 ? 'before' : 'after'} ${name}`;
  const parts = Math.min(date.split('-').length, other.split('-').length);
  return `${['in the same year', 'in the same month', 'on the same day'][parts - 1] ?? ''} as ${name}`;
}
