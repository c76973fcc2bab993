import type { SessionId } from '#contracts';
import { WEIGHTS } from '../weights.js';
import { adjustTo } from './contender.js';
import type { Slot } from './one-place-each.js';
import { placesOf } from './surroundings.js';

/** Bounded, so that a profile that is one long session keeps its order and most of its scores. */
const MAX_REPEATS = 3;

/** For a list: a further result from one session is less likely to bring a new item. */
export function spreadOverSessions(slots: readonly Slot[]): void {
  const seen = new Map<SessionId, number>();
  for (const { lead } of slots) {
    const [place] = placesOf(lead.match.document);
    if (!place) continue;
    const repeats = seen.get(place.sessionId) ?? 0;
    seen.set(place.sessionId, repeats + 1);
    adjustTo(
      lead,
      'sameSession',
      lead.value * WEIGHTS.sameSession ** Math.min(repeats, MAX_REPEATS),
    );
  }
}
