import type { MemoryId, SupersededReason } from '#contracts';
import type { Assertion } from './assertion.js';
import { foldTopic } from './fold-topic.js';

export interface Placement {
  readonly assertionId: MemoryId;
  readonly memoryId: MemoryId;
}

export interface Supersession {
  readonly memoryId: MemoryId;
  readonly by: MemoryId;
  readonly reason: SupersededReason;
  /** The added assertion to which the change is put down. */
  readonly cause: MemoryId;
}

export interface TopicChanges {
  /** The memory in which each added assertion ends up: its own, or one that it reinforces. */
  readonly placed: readonly Placement[];
  /** Earlier repeats that a backfill has parted from their memory, now memories of their own. */
  readonly parted: readonly { readonly memoryId: MemoryId; readonly cause: MemoryId }[];
  readonly superseded: readonly Supersession[];
}

/** What adding assertions to a topic does to its version chain. */
export function changesTo(
  recorded: readonly Assertion[],
  added: readonly [Assertion, ...Assertion[]],
): TopicChanges {
  const before = new Map(foldTopic(recorded).map((span) => [span.id, span]));
  const after = foldTopic([...recorded, ...added]);
  const addedIds = new Set(added.map(({ id }) => id));
  const causeAmong = (...ids: MemoryId[]): MemoryId =>
    ids.find((id) => addedIds.has(id)) ?? added[0].id;

  return {
    placed: after.flatMap(({ id: memoryId, assertions }) =>
      assertions
        .filter(({ id }) => addedIds.has(id))
        .map(({ id }) => ({ assertionId: id, memoryId })),
    ),
    parted: after
      .filter(({ id }) => !before.has(id) && !addedIds.has(id))
      .map(({ id }) => ({ memoryId: id, cause: added[0].id })),
    superseded: after.flatMap(({ id, supersededBy: by, reason }) =>
      by === null || reason === null || before.get(id)?.supersededBy === by
        ? []
        : [{ memoryId: id, by, reason, cause: causeAmong(by, id) }],
    ),
  };
}
