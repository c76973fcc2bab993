import { randomUUID } from 'node:crypto';
import { ActId, type ConsolidationId } from '#contracts';
import { type MemorySpan, subjectOf } from '#domain';
import type { Run } from '#store';

/** What every act's event begins with. */
export function actOn(
  span: MemorySpan,
  { id }: Run,
): ReturnType<typeof subjectOf> & { actId: ActId; consolidationId: ConsolidationId } {
  return { actId: ActId.parse(randomUUID()), consolidationId: id, ...subjectOf(span) };
}
