import type { SessionId } from '#contracts';
import type { Place } from '../documents.js';
import { WEIGHTS } from '../weights.js';
import { adjustTo, type Contender } from './contender.js';
import type { TextMatch } from './text-match.js';

/** What matched at one position of a session: the message, and the memories drawn from it. */
interface Turn {
  match: number;
  asks: boolean;
  readonly terms: Set<string>;
}

interface Session {
  readonly turns: Map<number, Turn>;
  readonly terms: Set<string>;
  match: number;
}

/** A turn is read with these others, by offset: a subject is often named once and then "it". */
const EXCHANGE = [-2, -1, 0, 1];

/**
 * Adds to each match a share of its neighbours' and its session's, and raises it by how much of
 * the query its exchange and its session cover between them.
 */
export function addSurroundings(contenders: readonly Contender[], text: TextMatch): void {
  const sessions = sessionsOf(contenders);
  for (const contender of contenders) {
    const values = placesOf(contender).flatMap(({ sessionId, position }) => {
      const session = sessions.get(sessionId);
      return session ? [valueIn(session, position, contender.match, text)] : [];
    });
    const value = values.length > 0 ? Math.max(...values) : valueAlone(contender, text);
    adjustTo(contender, 'surroundings', value);
  }
}

function valueIn(session: Session, position: number, match: number, text: TextMatch): number {
  const weights = WEIGHTS.surroundings;
  const turnAt = (offset: number): Turn | undefined => session.turns.get(position + offset);
  const at = (offset: number): number => turnAt(offset)?.match ?? 0;
  const question = turnAt(-1)?.asks ? weights.question * at(-1) : 0;
  if (match === 0 && question === 0) return 0;

  const neighbours =
    weights.before * at(-1) + weights.after * at(1) + weights.twoAway * (at(-2) + at(2));
  const exchange = text.coverage((term) =>
    EXCHANGE.some((offset) => turnAt(offset)?.terms.has(term)),
  );
  const sum = match + question + neighbours + weights.session * session.match;
  return (
    sum *
    covering(
      exchange,
      text.coverage((term) => session.terms.has(term)),
    )
  );
}

/** Text given to `remember` is its own session, and is granted what neighbours typically add. */
function valueAlone({ match, occurrences }: Contender, text: TextMatch): number {
  const { session, remembered } = WEIGHTS.surroundings;
  const coverage = text.coverage((term) => occurrences.has(term));
  return match * (1 + session + remembered) * covering(coverage, coverage);
}

function covering(exchange: number, session: number): number {
  const { exchangeCoverage, sessionCoverage } = WEIGHTS.surroundings;
  return 1 + exchangeCoverage * exchange + sessionCoverage * session;
}

function placesOf({ document }: Contender): readonly Place[] {
  if (document.kind === 'message') return [document.place];
  return document.origin === 'remembered' ? [] : document.sources;
}

function sessionsOf(contenders: readonly Contender[]): Map<SessionId, Session> {
  const sessions = new Map<SessionId, Session>();
  for (const contender of contenders) {
    const { document, match, occurrences } = contender;
    for (const { sessionId, position } of placesOf(contender)) {
      const session: Session = sessions.get(sessionId) ?? {
        turns: new Map(),
        terms: new Set(),
        match: 0,
      };
      const turn: Turn = session.turns.get(position) ?? { match: 0, asks: false, terms: new Set() };
      turn.match = Math.max(turn.match, match);
      turn.asks ||= document.kind === 'message' && document.cues.asks;
      session.turns.set(position, turn);
      session.match = Math.max(session.match, match);
      for (const term of occurrences.keys()) {
        turn.terms.add(term);
        session.terms.add(term);
      }
      sessions.set(sessionId, session);
    }
  }
  return sessions;
}
