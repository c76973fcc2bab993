import type { CalendarDate } from '#contracts';
import { addDays, dayAt, dayOf, describeDate, formatDay, spanOf } from './calendar.js';
import type { Day, Span } from './calendar.js';
import { DAY_MS } from './moment.js';

/** A stretch of the speaker's calendar, with words for it that hold whenever they are read. */
export interface Period extends Span {
  readonly date: CalendarDate;
  readonly preposition: 'on' | 'in' | 'around' | '';
  readonly name: string;
}

function whole(date: CalendarDate, preposition: Period['preposition']): Period {
  return { date, ...spanOf(date), preposition, name: describeDate(date) };
}

export function dayPeriod(day: Day): Period {
  return whole(formatDay(day), 'on');
}

export function monthPeriod(year: number, month: number): Period {
  return whole(formatDay(dayOf(year, month, 1)).slice(0, -3), 'in');
}

export function yearPeriod(year: number): Period {
  return whole(formatDay(dayOf(year, 1, 1)).slice(0, -6), 'in');
}

/** A run of days is dated by the month of its middle, or by the year if it is longer than that. */
export function daysPeriod(first: Day, last: Day, name: string): Period {
  const middle = formatDay(dayAt((first.start + last.start) / 2));
  const date = middle.slice(0, last.start - first.start > 45 * DAY_MS ? -6 : -3);
  return { date, from: first.start, to: last.start + DAY_MS - 1, preposition: 'in', name };
}

export function weekendPeriod(saturday: Day): Period {
  const name = `the weekend of ${dayPeriod(saturday).name}`;
  return { ...daysPeriod(saturday, addDays(saturday, 1), name), preposition: 'on' };
}

/** Three months from the given one: a season or a quarter. */
export function threeMonths(year: number, month: number, name: string): Period {
  return daysPeriod(dayOf(year, month, 1), dayOf(year, month + 3, 0), name);
}
