import type { SessionId } from '#contracts';
import type { Place } from '../documents.js';
import type { Features } from '../hits.js';
import type { Match } from './contender.js';
import type { TermSet } from './text-match.js';

/** The best that some hits match between them. */
export interface Stretch {
  words: number;
  meaning: number;
  terms: TermSet;
}

/** One position of a session: the message, and the memories drawn from it. */
export interface Turn extends Stretch {
  asks: boolean;
}

export interface Surroundings {
  readonly session: Readonly<Stretch>;
  /** The turn at an offset from the hit's own, from 4 before to 2 after. One with no hit matches nothing. */
  turnAt(offset: number): Readonly<Turn>;
}

interface Session extends Stretch {
  readonly turns: Map<number, Turn>;
}

const NO_MATCH: Readonly<Turn> = { words: 0, meaning: 0, terms: 0, asks: false };
const FURTHEST_BACK = 4;
/** The turns that signals read, many times over. */
const OFFSETS = [-4, -3, -2, -1, 0, 1, 2];
/** Text given to `remember` has no neighbours, and is granted what they typically add. */
const TYPICAL_SHARE = 0.4;

/** Gives a function that finds what matched around a hit. */
export function surroundingsAmong(matches: readonly Match[]): (match: Match) => Surroundings {
  const sessions = sessionsOf(matches);
  return (match) => {
    let best: { session: Session; position: number } | undefined;
    // A memory that was said several times stands where the talk was most to the point.
    for (const { sessionId, position } of placesOf(match.document)) {
      const session = sessions.get(sessionId);
      if (session && (!best || isBetter(session, best.session))) best = { session, position };
    }
    if (!best) return alone(match);
    const { session, position } = best;
    const turns = OFFSETS.map((offset) => session.turns.get(position + offset));
    return { session, turnAt: (offset) => turns[offset + FURTHEST_BACK] ?? NO_MATCH };
  };
}

export function placesOf(document: Features): readonly Place[] {
  if (document.kind === 'message') return [document.place];
  return document.origin === 'remembered' ? [] : document.sources;
}

function isBetter(a: Stretch, b: Stretch): boolean {
  return a.words + a.meaning > b.words + b.meaning;
}

function alone({ words, meaning, terms }: Match): Surroundings {
  const own = { words, meaning, terms, asks: false };
  const typical = { ...NO_MATCH, words: TYPICAL_SHARE * words, meaning: TYPICAL_SHARE * meaning };
  return { session: own, turnAt: (offset) => (offset === 0 ? own : typical) };
}

function sessionsOf(matches: readonly Match[]): Map<SessionId, Session> {
  const sessions = new Map<SessionId, Session>();
  for (const match of matches) {
    const { document } = match;
    for (const { sessionId, position } of placesOf(document)) {
      const session = sessions.get(sessionId) ?? {
        words: 0,
        meaning: 0,
        terms: 0,
        turns: new Map<number, Turn>(),
      };
      const turn = session.turns.get(position) ?? { ...NO_MATCH };
      include(session, match);
      include(turn, match);
      turn.asks ||= document.kind === 'message' && document.cues.asks;
      session.turns.set(position, turn);
      sessions.set(sessionId, session);
    }
  }
  return sessions;
}

function include(stretch: Stretch, { words, meaning, terms }: Match): void {
  stretch.words = Math.max(stretch.words, words);
  stretch.meaning = Math.max(stretch.meaning, meaning);
  stretch.terms |= terms;
}
