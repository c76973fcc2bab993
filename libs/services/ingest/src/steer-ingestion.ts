import type { IngestionId } from '#contracts';
import { outcomeOf } from '#domain';
import type { ProfileTransaction } from '#store';

// Both change nothing when there is nothing to change, so both are safe to send twice.

export async function retryIngestion(
  transaction: ProfileTransaction,
  ingestionId: IngestionId,
): Promise<void> {
  const [state] = await transaction.ingestions.load([ingestionId]);
  if (!state?.work.some(({ open, errorIds }) => !open || errorIds.length > 0)) return;
  await transaction.append([{ type: 'ingestion.retried', data: { ingestionId } }]);
}

/** Stops what is open, and gives up what has failed, so that health no longer reports it. */
export async function cancelIngestion(
  transaction: ProfileTransaction,
  ingestionId: IngestionId,
): Promise<void> {
  const [state] = await transaction.ingestions.load([ingestionId]);
  if (!state?.work.some(({ open, errorIds }) => open || errorIds.length > 0)) return;
  await transaction.append([{ type: 'ingestion.cancelled', data: { ingestionId } }]);
  if (state.ended) return;
  await transaction.append([
    { type: 'ingestion.completed', data: { ingestionId, status: outcomeOf(state) } },
  ]);
}
