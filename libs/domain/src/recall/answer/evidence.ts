import type { CalendarDate, Moment } from '#contracts';
import { calendarDateOf } from '../../time/calendar.js';
import { resolveDates } from '../../time/resolve-dates.js';

export interface Evidence {
  readonly content: string;
  readonly said: Moment;
  readonly occurredAt: CalendarDate | null;
  /** Its recall score. With it, an answer may be found that shares no word with the question. */
  readonly score?: number;
}

export interface Dating {
  readonly date: CalendarDate;
  /** False when nothing dates it but the day on which it was said. */
  readonly stated: boolean;
}

/** When the thing that a piece of evidence tells of took place. */
export function datingOf({ content, said, occurredAt }: Evidence): Dating {
  const date = occurredAt ?? resolveDates(content, said)[0]?.date;
  return { date: date ?? calendarDateOf(said), stated: date !== undefined };
}
