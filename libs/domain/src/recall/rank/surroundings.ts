import type { DocumentId, SessionId } from '#contracts';
import type { Place } from '../documents.js';
import { WEIGHTS } from '../weights.js';
import { adjustTo, type Contender } from './contender.js';

/** What matched at one position of a session: the message, and the memories drawn from it. */
interface Spot {
  message: number;
  memory: number;
  asks: boolean;
}

interface Session {
  readonly spots: Map<number, Spot>;
  best: number;
}

/** Adds to each match a share of its source's or memory's, its neighbours' and its session's. */
export function addSurroundings(contenders: ReadonlyMap<DocumentId, Contender>): void {
  const sessions = sessionsOf(contenders.values());
  const weights = WEIGHTS.surroundings;
  for (const contender of contenders.values()) {
    const { match } = contender;
    const values = placesOf(contender).map((place) => valueAt(contender, place, sessions));
    // Text given to `remember` has no surroundings, so it is granted what they typically add.
    const alone = match * (1 + weights.session + weights.remembered);
    adjustTo(contender, 'surroundings', values.length > 0 ? Math.max(...values) : alone);
  }
}

function valueAt(
  { document, match }: Contender,
  place: Place,
  sessions: ReadonlyMap<SessionId, Session>,
): number {
  const weights = WEIGHTS.surroundings;
  const session = sessions.get(place.sessionId);
  const spotAt = (offset: number): Spot | undefined => session?.spots.get(place.position + offset);
  const at = (offset: number): number => matchAt(spotAt(offset));
  const question = spotAt(-1)?.asks ? weights.question * at(-1) : 0;
  if (match === 0 && question === 0) return 0;

  const twin = (document.kind === 'message' ? spotAt(0)?.memory : spotAt(0)?.message) ?? 0;
  return (
    match +
    weights.corroboration * Math.min(match, twin) +
    question +
    weights.before * at(-1) +
    weights.after * at(1) +
    weights.twoBefore * at(-2) +
    weights.twoAfter * at(2) +
    weights.session * (session?.best ?? 0)
  );
}

function matchAt(spot: Spot | undefined): number {
  return spot ? Math.max(spot.message, spot.memory) : 0;
}

function placesOf({ document }: Contender): readonly Place[] {
  if (document.kind === 'message') return [document.place];
  return document.origin === 'remembered' ? [] : document.sources;
}

function sessionsOf(contenders: Iterable<Contender>): Map<SessionId, Session> {
  const sessions = new Map<SessionId, Session>();
  for (const contender of contenders) {
    const { document, match } = contender;
    for (const { sessionId, position } of placesOf(contender)) {
      const session = sessions.get(sessionId) ?? { spots: new Map<number, Spot>(), best: 0 };
      const spot = session.spots.get(position) ?? { message: 0, memory: 0, asks: false };
      spot[document.kind] = Math.max(spot[document.kind], match);
      spot.asks ||= document.kind === 'message' && document.cues.asks;
      session.spots.set(position, spot);
      session.best = Math.max(session.best, match);
      sessions.set(sessionId, session);
    }
  }
  return sessions;
}
