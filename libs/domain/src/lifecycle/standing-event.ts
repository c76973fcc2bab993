import type { MemoryId, RecordedEvent } from '#contracts';

/** An event that marks assertions: what it says holds of their memory. */
export type StandingEvent = Extract<RecordedEvent, { data: { assertionIds: MemoryId[] } }>;

export function concernsStanding(event: RecordedEvent): event is StandingEvent {
  return 'assertionIds' in event.data;
}

export function otherIdsOf({ data }: StandingEvent): MemoryId[] {
  return 'otherIds' in data ? data.otherIds : [];
}

type Rename = (id: MemoryId) => MemoryId | undefined;

/** The event under other ids, less those that have none. Null if one of its memories is then gone. */
export function withIds<Event extends StandingEvent>(
  event: Event,
  ownId: Rename,
  otherId: Rename = ownId,
): Event | null {
  const { data } = event;
  const assertionIds = data.assertionIds.flatMap((id) => ownId(id) ?? []);
  const otherIds = otherIdsOf(event).flatMap((id) => otherId(id) ?? []);
  const [first] = assertionIds;
  if (!first || (otherIds.length === 0 && otherIdsOf(event).length > 0)) return null;
  return {
    ...event,
    data: {
      ...data,
      assertionIds,
      ...('memoryId' in data && { memoryId: ownId(data.memoryId) ?? first }),
      ...('otherIds' in data && { otherIds }),
    },
  };
}

/** A link, or its undoing, leaves the standing of both its memories as it is. */
export function concernsLink({ type, data }: StandingEvent): boolean {
  return type === 'memory.linked' || (type === 'act.undone' && data.kind === 'linked');
}
