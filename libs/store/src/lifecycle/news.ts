import { z } from 'zod';
import { MemoryId, type RecordedEvent } from '#contracts';
import type { Alarm, News } from '#domain';
import { BigNumber } from '#log';
import type { ProfileView } from '../profile-view.js';

/** More than any threshold needs, but for memories of next to no importance. */
const COUNTED: number = 5000;
/** The latest of a long pause's recalls stand for them all. */
const RECALLS_A_RUN: number = 2000;

const IS_OUTCOME: string =
  "type = 'feedback.given' and data->>'ended' is not null and data->>'sessionId' is not null";
const latest = (column: string): string =>
  `coalesce((select ${column} from consolidations where ${column} is not null order by version desc limit 1), 0)`;

export interface Outlook {
  readonly news: News;
  readonly alarm: Alarm | null;
}

/** The version up to which the log has been reviewed. */
export async function reviewedThrough({ sql }: ProfileView): Promise<number> {
  const row = z.object({ through: z.number() });
  return (await sql.one(row, `select ${latest('through')} as through`)).through;
}

/** It reads all that came after the version `after`, so it is not for a profile that is far behind. */
export async function outlookOf({ sql }: ProfileView, after: number): Promise<Outlook> {
  const { alarm, ...news } = await sql.one(
    z.object({
      memories: z.number(),
      importance: z.number(),
      hasOutcome: z.boolean(),
      alarm: z.object({ at: z.number(), hasRung: z.boolean() }).nullable(),
    }),
    `select count(*)::integer as memories, coalesce(sum(importance), 0) as importance,
       exists (select from events where version > $1 and ${IS_OUTCOME}) as "hasOutcome",
       (select json_build_object('at', round(extract(epoch from due_at) * 1000), 'hasRung', has_rung) from alarms) as alarm
     from (
       select (select importance from memories where memories.id = memory_id) from assertions
       where version > $1 and not quarantined order by version limit ${COUNTED}) said`,
    [after],
  );
  return { news, alarm };
}

/** A stretch of the log, as a consolidation reviews it. */
export interface Window {
  /** Its last version. */
  readonly through: number;
  /** The memories that were made, or said again, in it. */
  readonly memoryIds: readonly MemoryId[];
  readonly outcomes: readonly RecordedEvent<'feedback.given'>[];
}

/** What follows the version `after`, up to `until` and within a size. */
export async function windowOf(
  view: ProfileView,
  after: number,
  until: number,
  size: { memories: number; outcomes: number },
): Promise<Window> {
  const said = await view.sql.rows(
    z.object({ id: MemoryId, version: z.number() }),
    'select memory_id as id, version from assertions where version > $1 and version <= $2 and not quarantined order by version limit $3',
    [after, until, size.memories],
  );
  const saidThrough = said[size.memories - 1]?.version ?? until;
  const reported = await view.sql.rows(
    z.object({ version: z.number() }),
    `select version from events where version > $1 and version <= $2 and ${IS_OUTCOME} order by version limit $3`,
    [after, saidThrough, size.outcomes],
  );
  const through = reported[size.outcomes - 1]?.version ?? saidThrough;
  const events = await view.erased.leftOf(
    await view.stream.at(reported.map(({ version }) => version)),
  );
  return {
    through,
    memoryIds: [...new Set(said.filter(({ version }) => version <= through).map(({ id }) => id))],
    outcomes: events.filter((event) => event.type === 'feedback.given'),
  };
}

/** The assertions of what recalls have served since the last run. A message counts for its memories. */
export async function servedSinceLastRun({
  sql,
}: ProfileView): Promise<{ assertionIds: MemoryId[]; through: number }> {
  return sql.one(
    z.object({ assertionIds: z.array(MemoryId), through: BigNumber }),
    `with last as (select ${latest('served_through')} as at),
     recalls as (
       select recorded_at, data->'results' as results from usage
       where kind = 'recall' and recorded_at > (select 'epoch'::timestamptz + at * interval '1 millisecond' from last)
       order by recorded_at desc limit ${RECALLS_A_RUN}),
     served as (select array(select distinct jsonb_array_elements_text(results)::uuid from recalls) as ids)
     select array(
         select id from assertions where id = any((select ids from served)::uuid[])
         union select id from assertions where message_id = any((select ids from served)::uuid[]) order by 1) as "assertionIds",
       coalesce((select ceil(extract(epoch from max(recorded_at)) * 1000)::bigint from recalls), (select at from last)) as through`,
  );
}
