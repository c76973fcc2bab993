import { z } from 'zod';
import { Outcome, type SessionId } from '#contracts';
import { LARGE_PROFILE, RECENT_REPORTS, type Standing } from '#domain';
import type { Tables } from '../tables/table.js';
import type { UsageRecord } from '../usage-log.js';

/** Enough to tell a session's phase. */
const RECALLS_READ: number = 5;

const Served = z.object({ results: z.array(z.string()) });

const StandingRow = z.object({
  isLarge: z.boolean(),
  lastOutcome: Outcome.nullable(),
  reports: z.array(z.object({ used: z.number().nullable(), outcome: Outcome.nullable() })),
  recalls: z.array(Served.extend({ id: z.string() })),
});

export interface EpisodeStanding extends Standing {
  /** What the session's last recalls served. */
  readonly seen: ReadonlySet<string>;
}

/** In one statement. `unwritten` are this process's records of the episode that await their flush. */
export async function standingOf(
  { sql }: Tables,
  episodeId: string | null,
  unwritten: readonly UsageRecord[],
): Promise<EpisodeStanding> {
  const { recalls, ...row } = await sql.one(
    StandingRow,
    `select exists (select from memories offset ${LARGE_PROFILE}) as "isLarge",
       (select data->>'outcome' from feedback where episode_id = $1 and data->'ended' <> 'null'
        order by version desc limit 1) as "lastOutcome",
       (select coalesce(json_agg(report), '[]') from (
          select jsonb_array_length(nullif(data->'usedRanks', 'null')) as used, data->>'outcome' as outcome
          from feedback order by version desc limit ${RECENT_REPORTS}) report) as reports,
       (select coalesce(json_agg(recall), '[]') from (
          select id, data->'results' as results from usage where episode_id = $1 and kind = 'recall'
          order by recorded_at desc limit ${RECALLS_READ}) recall) as recalls`,
    [episodeId],
  );
  const served = new Map([
    ...recalls.map(({ id, results }) => [id, results] as const),
    ...unwritten
      .filter(({ kind }) => kind === 'recall')
      .slice(-RECALLS_READ)
      .map(({ id, data }) => [id, Served.parse(data).results] as const),
  ]);
  return { ...row, recalls: served.size, seen: new Set([...served.values()].flat()) };
}

export async function episodeOfSession({ sql }: Tables, id: SessionId): Promise<string | null> {
  const session = await sql.first(
    z.object({ name_hash: z.string() }),
    'select name_hash from sessions where id = $1',
    [id],
  );
  return session?.name_hash ?? null;
}
