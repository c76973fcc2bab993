import { extracted, memoriesOf, remembered, turnsOf } from './conversation.fixtures.js';
import type { Said } from './conversation.fixtures.js';

/** Two things said in turn. An elliptical second makes sense only straight after the first. */
export type Pair = readonly [first: string, second: string, kind?: 'elliptical'];

export interface PairSet {
  /** The second makes the first out of date. */
  readonly updates: readonly Pair[];
  /** The first is still true after the second. */
  readonly coexisting: readonly Pair[];
}

export const ROUTES = ['one session', 'two sessions', 'remember'] as const;
export type Route = (typeof ROUTES)[number];

export function statementsOf([first, second]: Pair, route: Route): Said[] {
  const turns = turnsOf(first, second);
  return route === 'remember' ? remembered(turns) : extracted(turns, route === 'one session' ? 6 : 0);
}

/** Whether something that the first text said is out of date after the second. */
export function retiresFirst(pair: Pair, route: Route): boolean {
  return memoriesOf(statementsOf(pair, route)).some(
    ({ sources, supersededBy }) => supersededBy !== null && sources[0].turn.text === pair[0],
  );
}

/** An elliptical pair counts only within one session. */
export function scoreOf({ updates, coexisting }: PairSet, route: Route) {
  const tried = updates.filter(([, , kind]) => kind === undefined || route === 'one session');
  return {
    updates: tried.length,
    missed: tried.filter((pair) => !retiresFirst(pair, route)),
    retired: coexisting.filter((pair) => retiresFirst(pair, route)),
  };
}
