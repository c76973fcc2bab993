import { randomUUID } from 'node:crypto';
import { IngestionId, type MemoryId } from '#contracts';
import { memoryEventsOf } from '#domain';
import { Refusal } from '#http';
import type { ProfileTransaction } from '#store';

/**
 * Files a quarantined memory in its topic. That is an ingestion of its own, which ends once the
 * memory is searchable. Returns it, or the earlier approval's, or null if it was never quarantined.
 */
export async function approve(
  transaction: ProfileTransaction,
  id: MemoryId,
): Promise<IngestionId | null> {
  const span = await transaction.memories.find(id);
  if (!span) throw Refusal.notFound('memory');
  if (!span.quarantine) {
    const approvals = await transaction.stream.ofType('memory.approved');
    return approvals.find(({ data }) => data.assertionId === id)?.data.ingestionId ?? null;
  }

  const [assertion] = span.assertions;
  const { origin, classification } = assertion.said;
  const ingestionId = IngestionId.parse(randomUUID());
  const asserted = {
    memoryId: span.id,
    assertionId: assertion.id,
    memoryType: classification.type,
    origin,
  };
  await transaction.append([
    {
      type: 'ingestion.accepted',
      data: { ingestionId, accepted: 0, duplicates: 0, skipped: 0, follows: [] },
    },
    { type: 'memory.approved', data: { ingestionId, ...asserted } },
  ]);
  // Recorded as of now, so that `knownAt` an earlier time does not recall it.
  const added = [
    { ...assertion, ingestionId, sequence: transaction.version + 1, recordedAt: transaction.now },
  ];
  await transaction.append(memoryEventsOf(await transaction.assertions.relatedTo(added), added));
  return ingestionId;
}
