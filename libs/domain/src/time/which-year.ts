import { dayOf } from './calendar.js';
import type { Period } from './period.js';
import { absolute, relative, stepOf } from './phrase.js';
import type { Reading, Setting } from './phrase.js';

/** Picks the year for a month, a day or a season that was named without one. */
export function inWhichYear(
  periodIn: (year: number) => Period,
  stated: string | undefined,
  side: string | undefined,
  { today, tense }: Setting,
): Reading | null {
  if (stated !== undefined) {
    return /^\d/.test(stated)
      ? absolute(periodIn(Number(stated)))
      : relative(periodIn(today.year + stepOf(stated)));
  }
  const periods = [-2, -1, 0, 1].map((years) => periodIn(today.year + years));
  const step = stepOf(side ?? '');
  const pick = (): Period | undefined => {
    if (step < 0) return periods.findLast(({ to }) => to < today.start);
    if (step > 0) return periods.find(({ from }) => from > today.start);
    if (tense() === 'past') return periods.findLast(({ from }) => from <= today.start);
    if (tense() === 'habit' && side === undefined) return undefined;
    if (tense() === 'future') return periods.find(({ to }) => to >= today.start);
    // With no tense to go by, a date a little way back is likelier than one most of a year ahead.
    const lately = dayOf(today.year, today.month - (tense() === 'moved' ? 1 : 3), today.day).start;
    return periods.find(({ to }) => to >= lately);
  };
  const period = pick();
  return period === undefined ? null : relative(period);
}
