import { DAY_MS } from '../../time/moment.js';
import type { Assertion } from './assertion.js';

/** Long enough to cover "last year", said on any day of this one. */
const NEWS_MS: number = 731 * DAY_MS;

export interface Dated<A extends Assertion> {
  readonly assertion: A;
  /** The latest time at which it is known to have held. */
  readonly heldAt: number;
  /** The time at which it began to hold, as far as its words tell. */
  readonly beganAt: number;
}

/**
 * Orders assertions by when each held, never by arrival.
 *
 * "I moved to Turin last month" is news: it holds as it is said, so it follows an "I live in Basel"
 * of two weeks ago. A start that lies years back, or before another value's start, is history.
 */
export function timelineOf<A extends Assertion>(assertions: readonly A[]): Dated<A>[] {
  const starts = assertions.filter(({ heldFrom }) => heldFrom !== null);
  return assertions
    .map((assertion): Dated<A> => {
      const beganAt = startOf(assertion);
      const isHistory =
        assertion.saidAt - beganAt > NEWS_MS ||
        (beganAt < assertion.saidAt &&
          starts.some((other) => other.value !== assertion.value && startOf(other) > beganAt));
      return { assertion, beganAt, heldAt: isHistory ? beganAt : assertion.saidAt };
    })
    .sort((a, b) => a.heldAt - b.heldAt || compareSaid(a.assertion, b.assertion));
}

function startOf({ heldFrom, saidAt }: Assertion): number {
  return Math.min(heldFrom ?? saidAt, saidAt);
}

function compareSaid(a: Assertion, b: Assertion): number {
  return a.saidAt - b.saidAt || a.position - b.position || compareText(tieOf(a), tieOf(b));
}

/** Two sessions can share a time and a position. Then only what was said may decide. */
function tieOf({
  value,
  stance,
  exclusive,
  replaces,
  corrects,
  trust,
  heldFrom,
}: Assertion): string {
  return JSON.stringify([value, stance, exclusive, replaces, corrects, trust, heldFrom]);
}

function compareText(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}
