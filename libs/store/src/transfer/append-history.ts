import { EVENT_SCHEMA_VERSION, type RecordedEvent, StageName } from '#contracts';
import { batchesWithin } from '#domain';
import type { ProfileTransaction } from '../profile-view.js';
import { replay } from '../projections/project.js';

/** PGlite keeps the memory that its longest statement took. */
const STATEMENT_CHARACTERS: number = 1_000_000;

/**
 * Appends events that were recorded elsewhere, under their own ids and times, and makes the
 * profile's tables again. So what commits has been shown to rebuild. Every stage is told, but not
 * the analytics topic: none of this happened here.
 */
export async function appendHistory(
  transaction: ProfileTransaction,
  events: readonly RecordedEvent[],
): Promise<void> {
  const { sql, vault, stream, namespaceId } = transaction;
  const version = events.at(-1)?.version;
  if (version === undefined) return;
  await vault.flush();
  vault.forget();
  for (const batch of batchesWithin(
    events,
    STATEMENT_CHARACTERS,
    (event) => JSON.stringify(event).length,
  )) {
    await sql.insert(
      'events',
      batch.map(({ recordedAt, ...event }) => ({
        ...event,
        schema_version: EVENT_SCHEMA_VERSION,
        recorded_at: new Date(recordedAt),
      })),
    );
  }
  await sql.run('update profiles set version = $1', [version]);
  await replay(transaction, stream);
  await sql.insert('outbox', [
    {
      namespace_id: namespaceId,
      first_version: version + 1,
      last_version: version,
      stages: StageName.options,
    },
  ]);
}

/** For a transaction that works for long between its statements. */
export async function allowPauses({ sql }: ProfileTransaction): Promise<void> {
  await sql.run(
    `select set_config('idle_in_transaction_session_timeout', '5min', true)
     where current_setting('idle_in_transaction_session_timeout') <> '0'`,
  );
}
