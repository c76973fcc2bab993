import type { Act, ActKind, ConsolidationCounts, MemoryId } from '#contracts';
import type { MemorySpan } from '../write/memory/recorded-assertion.js';
import type { StandingEvent } from './standing-event.js';

export function assertionIdsOf({ id, assertions }: MemorySpan): MemoryId[] {
  return [id, ...assertions.flatMap((each) => (each.id === id ? [] : each.id))];
}

/** How a standing event names a memory. */
export function subjectOf(span: MemorySpan): { memoryId: MemoryId; assertionIds: MemoryId[] } {
  return { memoryId: span.id, assertionIds: assertionIdsOf(span) };
}

/** Null for an event that is nothing to undo. */
export function actIn({
  type,
  data,
}: StandingEvent): Pick<Act, 'id' | 'kind' | 'reason' | 'consolidationId'> | null {
  if (!('consolidationId' in data)) return null;
  const act = { id: data.actId, consolidationId: data.consolidationId };
  switch (type) {
    case 'memory.merged':
      return { ...act, kind: 'merged', reason: null };
    case 'memory.linked':
      return { ...act, kind: 'linked', reason: null };
    case 'memory.contradicted':
      return { ...act, kind: data.reason === null ? 'flagged' : 'settled', reason: data.reason };
    case 'memory.expired':
      return { ...act, kind: 'expired', reason: data.reason };
    case 'memory.archived':
      return { ...act, kind: 'archived', reason: data.reason };
    default:
      return null;
  }
}

export function countsOf(
  acts: ReadonlyMap<ActKind, number>,
  reviewed: number,
): ConsolidationCounts {
  const of = (...kinds: ActKind[]): number =>
    kinds.reduce((sum, kind) => sum + (acts.get(kind) ?? 0), 0);
  return {
    reviewed,
    merged: of('merged'),
    linked: of('linked'),
    settled: of('settled'),
    flagged: of('flagged'),
    reflected: of('reflected', 'distilled'),
    distilled: of('distilled'),
    procedures: of('procedure', 'attempt'),
    expired: of('expired'),
    archived: of('archived'),
  };
}
