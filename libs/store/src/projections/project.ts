import type { RecordedEvent } from '#contracts';
import { withoutErased } from '#domain';
import type { Stream } from '#log';
import { projectFeedback } from '../controller/feedback.js';
import type { Tables } from '../tables/table.js';
import { projectActs, projectConsolidations } from './acts.js';
import { closeGaps, projectConsent, projectErasures } from './erasures.js';
import { projectIngestions } from './ingestions.js';
import { projectLinks } from './links.js';
import { projectMarks } from './marks.js';
import { projectMemories } from './memories.js';
import { projectMessages } from './messages.js';
import { projectQuarantine } from './quarantine.js';
import { projectStandings } from './standings.js';
import { projectVectors } from './vectors.js';

export const PROJECTIONS: readonly string[] = [
  'sessions',
  'messages',
  'speakers',
  'assertions',
  'memories',
  'documents',
  'ingestions',
  'work',
  'erased',
  'tombstones',
  'feedback',
  'reliances',
  'acts',
  'consolidations',
  'links',
];

const REPLAY_BATCH: number = 200;

/** The same tables come of the same events, however they are batched. */
export async function project(
  tables: Tables,
  stream: Stream,
  events: readonly RecordedEvent[],
  erased: ReadonlySet<string> = new Set(),
): Promise<void> {
  const left = events.flatMap((event) => withoutErased(event, erased) ?? []);
  await projectMessages(tables, left);
  await projectQuarantine(tables, left);
  const version = events.at(-1)?.version ?? 0;
  const refolded = await projectMemories(tables, left, stream);
  await projectActs(tables, left);
  const marked = await projectMarks(tables, left);
  await projectStandings(tables, [...refolded, ...marked], version);
  await projectLinks(tables, left, version);
  await projectConsolidations(tables, left);
  await projectVectors(tables, left);
  // An ingestion's counts are its history, whatever has been erased since.
  await projectIngestions(tables, events);
  await projectConsent(tables, events);
  await projectFeedback(tables, events);
}

/** Drops the projections and makes them again from the log. Returns how many events that took. */
export async function replay(tables: Tables, stream: Stream): Promise<number> {
  await tables.sql.run(PROJECTIONS.map((table) => `delete from ${table}`).join('; '));
  await stream.advanceEpoch();
  const erased = await projectErasures(tables, await stream.ofType('content.erased'));
  let version = 0;
  for (let events; (events = await stream.after(version, REPLAY_BATCH)).length > 0;) {
    await project(tables, stream, events, erased);
    tables.vault.forget();
    version += events.length;
  }
  // An erasure leaves gaps in a session, and so may an import.
  await closeGaps(tables);
  return version;
}
