import type { CalendarDate, Moment } from '#contracts';
import { findDates } from './find-dates.js';
import { MINUTE_MS } from './moment.js';
import { isGivenUp } from './tense.js';

export interface ResolvedDate {
  index: number;
  text: string;
  /** At the precision that the words give. A range is dated by its start. */
  date: CalendarDate;
  /** Inclusive bounds in epoch milliseconds: what the words allow, not just what `date` covers. */
  from: number;
  to: number;
  /** True when the date depends on when the words were said. */
  relative: boolean;
}

const OPENS_A_RANGE = /\b(?:between|from) $/i;
const JOINS_A_RANGE = /^ (?:and|to|until|till|through|[-–]) $/i;

/** The dates that English text names, in order. "Between X and Y" is one, from X to Y. */
export function resolveDates(text: string, said: Moment): ResolvedDate[] {
  const shift = said.offsetMinutes * MINUTE_MS;
  const dates: ResolvedDate[] = [];
  for (const { index, text: words, date, from, to, relative } of findDates(text, said)) {
    const last = dates.at(-1);
    if (
      last !== undefined &&
      to - shift > last.to &&
      OPENS_A_RANGE.test(text.slice(Math.max(0, last.index - 9), last.index)) &&
      !isGivenUp(text, last.index) &&
      JOINS_A_RANGE.test(text.slice(last.index + last.text.length, index))
    ) {
      last.text = text.slice(last.index, index + words.length);
      last.to = to - shift;
      last.relative ||= relative;
    } else {
      dates.push({ index, text: words, date, from: from - shift, to: to - shift, relative });
    }
  }
  return dates;
}
