import { z } from 'zod';
import { ActId, type ActKind, Derivation, MemoryId, SupersededReason } from '#contracts';
import type { StandingEvent } from './standing-event.js';

export const Yield = z.object({
  to: MemoryId,
  reason: SupersededReason,
  at: z.number(),
  recordedAt: z.number(),
});
export type Yield = z.infer<typeof Yield>;

/** What has befallen one assertion since it was filed. */
export const Marks = z
  .object({
    forgotten: z.literal(true),
    archivedBy: ActId,
    ended: z.object({ actId: ActId, at: z.number(), isByTime: z.boolean() }),
    /** Its expiry was undone. */
    unending: z.literal(true),
    /** A caller brought it back. */
    spared: z.literal(true),
    usedAt: z.number(),
    servedAt: z.number(),
    yields: Yield.extend({ actId: ActId }),
    disputes: z.array(z.object({ actId: ActId, with: MemoryId })),
    /** The assertions that a caller has said it is not to be merged with, ruled out or ended by. */
    apartFrom: z.array(MemoryId),
  })
  .partial();
export type Marks = z.infer<typeof Marks>;

/** The marks of one of the event's own assertions. */
export function marked(marks: Marks, { type, data, recordedAt }: StandingEvent): Marks {
  switch (type) {
    case 'memory.forgotten':
      return { ...marks, forgotten: true };
    case 'memory.restored':
      return { ...used(marks, recordedAt), forgotten: undefined, spared: true };
    case 'memory.archived':
      return { ...marks, archivedBy: data.actId };
    case 'memory.expired':
      return {
        ...marks,
        ended: { actId: data.actId, at: data.at, isByTime: data.reason === 'time' },
      };
    case 'memory.linked':
      return marks;
    case 'memories.served':
      return { ...marks, servedAt: Math.max(data.at, marks.servedAt ?? data.at) };
    case 'memory.merged':
    case 'memory.contradicted': {
      const {
        actId,
        otherIds: [to],
      } = data;
      if (!to) return marks;
      const { reason, at } =
        type === 'memory.merged' ? ({ reason: 'merged', at: 0 } as const) : data;
      return reason === null
        ? { ...marks, disputes: [...(marks.disputes ?? []), { actId, with: to }] }
        : { ...marks, yields: { actId, to, reason, at, recordedAt } };
    }
    case 'act.undone': {
      const apartFrom = [...(marks.apartFrom ?? []), ...data.otherIds.slice(0, 1)];
      return { ...undone(marks, data, recordedAt), ...(apartFrom.length > 0 && { apartFrom }) };
    }
  }
}

/** The marks of an assertion of the event's other memory. What wins gives way to nothing. */
export function markedAsOther(marks: Marks, { type, data }: StandingEvent): Marks {
  const wins = type === 'memory.merged' || (type === 'memory.contradicted' && data.reason !== null);
  return wins ? { ...marks, yields: undefined } : marks;
}

export function used(marks: Marks, at: number): Marks {
  return { ...marks, usedAt: Math.max(at, marks.usedAt ?? at), archivedBy: undefined };
}

function undone(marks: Marks, { actId, kind }: { actId: ActId; kind: ActKind }, at: number): Marks {
  const { archivedBy, ended, yields, disputes } = marks;
  if (Derivation.shape.kind.safeParse(kind).success) return { ...marks, forgotten: true };
  if (archivedBy === actId) return { ...used(marks, at), spared: true };
  if (yields?.actId === actId) return { ...marks, yields: undefined };
  if (ended?.actId === actId)
    return { ...marks, ended: undefined, ...(ended.isByTime && { unending: true }) };
  return { ...marks, disputes: disputes?.filter((each) => each.actId !== actId) };
}
