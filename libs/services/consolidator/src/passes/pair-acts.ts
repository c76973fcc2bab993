import type { Event, MemoryId } from '#contracts';
import { areKeptApart, isInPlay, type MemorySpan } from '#domain';
import { NO_USAGE } from '#models';
import type { Effect } from '../pass.js';

/** Something to be done to one memory on account of another, as both were when it was planned. */
export interface PairAct {
  readonly subject: MemorySpan;
  readonly other: MemorySpan;
  /** Null if, as the two now stand, there is nothing to do. */
  eventOf(subject: MemorySpan, other: MemorySpan): Event | null;
}

/** Carries out those whose memories are in play and as they were, and that no caller has undone before. */
export function effectOf(acts: readonly PairAct[]): Effect {
  return {
    usage: NO_USAGE,
    async commit(transaction) {
      const spans = await transaction.memories.load(
        acts.flatMap(({ subject, other }) => [subject.id, other.id]),
      );
      const inPlay = new Map<MemoryId, MemorySpan>(
        spans.filter(isInPlay).map((span) => [span.id, span]),
      );
      const fresh = ({ id, assertions }: MemorySpan): MemorySpan | undefined => {
        const span = inPlay.get(id);
        return span?.assertions.length === assertions.length ? span : undefined;
      };
      const events = new Map<string, Event>();
      for (const act of acts) {
        const [subject, other] = [fresh(act.subject), fresh(act.other)];
        // Two memories that are both new find each other.
        const pair = [act.subject.id, act.other.id].sort().join();
        if (!subject || !other || events.has(pair) || areKeptApart(subject, other)) continue;
        const event = act.eventOf(subject, other);
        if (!event) continue;
        events.set(pair, event);
        if (event.type !== 'memory.contradicted' || event.data.reason !== null)
          inPlay.delete(subject.id);
      }
      await transaction.append([...events.values()]);
      return [];
    },
  };
}
