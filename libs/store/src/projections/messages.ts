import { z } from 'zod';
import {
  MessageContent,
  type MessageEntry,
  MessageId,
  type RecordedEvent,
  SessionContent,
} from '#contracts';
import { groupBy } from '#domain';
import { AWAITED } from '../tables/documents.js';
import type { Tables } from '../tables/table.js';
import { Tags } from '../tags.js';
import { markOutdated } from './outdated.js';

type Intake = RecordedEvent<
  'conversation.ingested' | 'statement.remembered' | 'scratchpad.written'
>;
type Arrival = MessageEntry & { readonly event: Intake; readonly content: MessageContent };

/** Text given to `remember` is recalled only as its memory. */
const SEARCHABLE: ReadonlySet<string> = new Set(['human', 'assistant', 'tool']);

export async function projectMessages(
  tables: Tables,
  events: readonly RecordedEvent[],
): Promise<void> {
  const entries = events.flatMap((event) => {
    if (event.type === 'statement.remembered' || event.type === 'scratchpad.written')
      return [{ event, ...event.data.message }];
    if (event.type !== 'conversation.ingested') return [];
    return event.data.messages.map((entry): MessageEntry & { event: Intake } => ({
      event,
      ...entry,
    }));
  });
  if (entries.length === 0) return;
  await tables.vault.load(entries.flatMap(({ id, event }) => [id, event.data.sessionId]));
  const arrivals = entries.map((entry) => ({
    content: tables.vault.read(MessageContent, entry.id),
    ...entry,
  }));

  await extendSessions(tables, arrivals);
  await tables.sql.insert('messages', arrivals.map(messageRowOf));
  await tables.sql.insert(
    'documents',
    arrivals
      .filter(({ origin }) => SEARCHABLE.has(origin))
      .map(({ id, event: { version } }) => ({
        id,
        kind: 'message',
        text_id: id,
        version,
        changed: version,
        model: AWAITED,
      })),
  );
  await addSpeakers(tables, arrivals);
  await markRevised(tables, arrivals);
}

function messageRowOf({ event, content, ...entry }: Arrival): Record<string, unknown> {
  return {
    id: entry.id,
    session_id: event.data.sessionId,
    // A scratchpad comes with no ingestion.
    ingestion_id: 'ingestionId' in event.data ? event.data.ingestionId : entry.id,
    position: entry.position,
    sequence: entry.sequence,
    key: content.key,
    fingerprint: content.fingerprint,
    origin: entry.origin,
    said_at: entry.said.at,
    offset_minutes: entry.said.offsetMinutes,
    time_assumed: entry.timeAssumed,
    recorded_at: event.recordedAt,
  };
}

async function extendSessions(
  { sql, vault, key }: Tables,
  arrivals: readonly Arrival[],
): Promise<void> {
  const rows = [...groupBy(arrivals, ({ event }) => event.data.sessionId)].map(([id, added]) => {
    const most = (numberOf: (arrival: Arrival) => number): number =>
      added.reduce((highest, arrival) => Math.max(highest, numberOf(arrival)), -Infinity);
    return {
      id,
      name_hash: new Tags(key).of('session', vault.read(SessionContent, id).name),
      version: added[0].event.version,
      length: most(({ position }) => position) + 1,
      sequence_length: most(({ sequence }) => sequence ?? -1) + 1,
      first_said_at: -most(({ said }) => -said.at),
      last_said_at: most(({ said }) => said.at),
    };
  });
  await sql.insert(
    'sessions',
    rows,
    `on conflict (profile_id, id) do update set
       length = greatest(sessions.length, excluded.length),
       sequence_length = greatest(sessions.sequence_length, excluded.sequence_length),
       first_said_at = least(sessions.first_said_at, excluded.first_said_at),
       last_said_at = greatest(sessions.last_said_at, excluded.last_said_at)`,
  );
}

async function addSpeakers({ sql, key }: Tables, arrivals: readonly Arrival[]): Promise<void> {
  const named = arrivals.filter(
    ({ origin, content }) => origin !== 'tool' && content.speaker !== null,
  );
  const rows = [...groupBy(named, ({ content }) => content.speaker ?? '')].map(
    ([name, [first]]) => ({
      name_hash: new Tags(key).of('speaker', name),
      message_id: first.id,
    }),
  );
  await sql.insert('speakers', rows, 'on conflict do nothing');
}

async function markRevised(tables: Tables, arrivals: readonly Arrival[]): Promise<void> {
  const revisions = arrivals.filter(({ revises }) => revises);
  const last = revisions.at(-1);
  if (!last) return;
  const revised = await tables.sql.rows(
    z.object({ id: MessageId }),
    `with revision as (select * from messages where id = any($1))
     update messages old set revised_at = (
       select said_at from revision
       where revision.key = old.key and revision.position > old.position order by position limit 1)
     where key = any(array(select key from revision)) and revised_at is null
     returning id`,
    [revisions.map(({ id }) => id)],
  );
  await markOutdated(
    tables,
    revised.map(({ id }) => id),
    last.event.version,
  );
}
