import { spanOf, type Span } from '../../time/calendar.js';
import { DAY_MS } from '../../time/moment.js';
import type { Features } from '../hits.js';
import { TOLD_WITHIN_MS } from '../query/period.js';

const RECENCY_HALF_LIFE_DAYS = 90;

/**
 * How far a document lies from the nearest period: 0 if it happened or was said in one, and 1 at
 * the edge of the days in which that period would be told of.
 */
export function distanceFrom(periods: readonly Span[], document: Features): number {
  let least = Infinity;
  for (const period of periods) {
    const { at } = document.said;
    const early = (period.from - at) / TOLD_WITHIN_MS.before;
    const late = (at - period.to) / TOLD_WITHIN_MS.after;
    least = Math.min(least, happenedIn(period, document) ? 0 : Math.max(0, early, late));
  }
  return least;
}

/** It moves in whole days, so that two recalls on one day agree. */
export function recencyOf(saidAt: number, now: number): number {
  const days = Math.max(0, Math.floor(now / DAY_MS) - Math.floor(saidAt / DAY_MS));
  return 0.5 ** (days / RECENCY_HALF_LIFE_DAYS);
}

function happenedIn({ from, to }: Span, document: Features): boolean {
  if (document.kind === 'message' || document.occurredAt === null) return false;
  const occurred = spanOf(document.occurredAt, document.said.offsetMinutes);
  const isAsPrecise = occurred.to - occurred.from <= to - from + DAY_MS;
  return isAsPrecise && occurred.from <= to && occurred.to >= from;
}
