import { parseMoment } from '#domain';
import type { Turn } from '#domain';
import { extractSession, memoriesOf, messageId, remembered } from './write-path.js';
import type { Said } from './write-path.js';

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

function turnsOf(...texts: string[]): Turn[] {
  return texts.map((text, i): Turn => ({
    id: messageId(i),
    origin: 'human',
    speaker: null,
    text,
    said: parseMoment(`2024-04-10T09:0${i}:00Z`),
  }));
}

export function yieldsAMemory(text: string): boolean {
  return extractSession(turnsOf(text)).passed.length > 0;
}

export function statementsOf([first, second]: Pair, route: Route): Said[] {
  const turns = turnsOf(first, second);
  if (route === 'remember') return remembered(turns);
  const sessions = route === 'one session' ? [turns] : turns.map((turn) => [turn]);
  return sessions.flatMap((session) => extractSession(session).passed);
}

function retiresFirst(pair: Pair, route: Route): boolean {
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
