import type { RecordedEvent } from '#contracts';
import { concernsIngestion, evolveIngestion } from '#domain';
import { Ingestions } from '../tables/ingestions.js';
import type { Tables } from '../tables/table.js';

export async function projectIngestions(
  tables: Tables,
  all: readonly RecordedEvent[],
): Promise<void> {
  const events = all.filter(concernsIngestion);
  const ids = new Set(events.map(({ data }) => data.ingestionId));
  for (const { type, data } of events)
    if (type === 'ingestion.accepted') ids.delete(data.ingestionId);
  const loaded = await new Ingestions(tables).load([...ids]);

  const states = new Map(loaded.map((state) => [state.id, state]));
  for (const event of events) {
    states.set(event.data.ingestionId, evolveIngestion(states.get(event.data.ingestionId), event));
  }

  await tables.sql.upsert(
    'ingestions',
    'profile_id, id',
    [...states.values()].map(({ firstVersion, lastVersion, recordedAt, work, ...state }) => ({
      first_version: firstVersion,
      last_version: lastVersion,
      recorded_at: recordedAt,
      ...state,
    })),
  );

  // Work that no event touched is still the very object that was loaded.
  const before = new Set(loaded.flatMap(({ work }) => work));
  const after = new Set([...states.values()].flatMap(({ work }) => work));
  const gone = [...before].filter((work) => !after.has(work));
  if (gone.length > 0) {
    await tables.sql.run('delete from work where stage = any($1) and version = any($2)', [
      [...new Set(gone.map(({ stage }) => stage))],
      gone.map(({ version }) => version),
    ]);
  }
  await tables.sql.insert(
    'work',
    [...after]
      .filter((work) => !before.has(work))
      .map(({ ingestionId, errorIds, ...work }) => ({
        ingestion_id: ingestionId,
        error_ids: errorIds,
        ...work,
      })),
  );
}
