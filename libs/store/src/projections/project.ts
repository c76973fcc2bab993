import type { RecordedEvent } from '#contracts';
import type { Stream } from '#log';
import type { Tables } from '../tables/table.js';
import { projectIngestions } from './ingestions.js';
import { projectMemories } from './memories.js';
import { projectMessages } from './messages.js';
import { projectVectors } from './vectors.js';

const PROJECTIONS: readonly string[] = [
  'sessions',
  'messages',
  'speakers',
  'assertions',
  'memories',
  'documents',
  'ingestions',
  'work',
];

const REPLAY_BATCH: number = 200;

/** The same tables come of the same events, however they are batched. */
export async function project(
  tables: Tables,
  stream: Stream,
  events: readonly RecordedEvent[],
): Promise<void> {
  await projectMessages(tables, events);
  await projectMemories(tables, events, stream);
  await projectVectors(tables, events);
  await projectIngestions(tables, events);
}

/** Drops the projections and makes them again from the log. Returns how many events that took. */
export async function replay(tables: Tables, stream: Stream): Promise<number> {
  await tables.sql.run(PROJECTIONS.map((table) => `delete from ${table}`).join('; '));
  await stream.advanceEpoch();
  for (let version = 0; ;) {
    const events = await stream.after(version, REPLAY_BATCH);
    if (events.length === 0) return version;
    await project(tables, stream, events);
    tables.vault.forget();
    version += events.length;
  }
}
