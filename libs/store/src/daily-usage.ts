import { type NamespaceId, type ProfileId, UsageDay } from '#contracts';
import { DAY_MS } from '#domain';
import type { Database } from '#log';

const sum = (value: string): string => `coalesce(sum((${value})::bigint), 0)`;
const dayOf = (time: string): string => `(${time} at time zone 'UTC')::date as day`;

const MODEL_USE: string = `json_build_object('calls', ${sum("data#>>'{usage,calls}'")},
  'inputTokens', ${sum("data#>>'{usage,inputTokens}'")}, 'outputTokens', ${sum("data#>>'{usage,outputTokens}'")})`;
const NO_USE: string = `'{"calls": 0, "inputTokens": 0, "outputTokens": 0}'`;

/** Every table is read by an index of time, and the events by one of only those that called a model. */
const BY_DAY: string = `
  with own as (select id from profiles where namespace_id = $1 and ($2::uuid is null or id = $2)),
  ingested as (
    select ${dayOf('to_timestamp(recorded_at / 1000)')}, ${sum("tally->>'accepted'")} as messages,
      ${sum("tally->>'created'")} as memories, ${sum("tally->>'rejected'")} as rejected
    from ingestions where profile_id in (table own) and recorded_at >= $3 group by 1),
  written as (
    select ${dayOf('recorded_at')}, ${MODEL_USE} as writing from events
    where stream_id in (table own) and recorded_at >= $4 and data#>>'{usage,calls}' <> '0' group by 1),
  recalled as (
    select ${dayOf('recorded_at')}, count(*) as recalls, ${sum("data->>'tokens'")} as tokens, ${MODEL_USE} as recalling
    from usage where profile_id in (table own) and recorded_at >= $4 and kind = 'recall' group by 1)
  select to_char(day, 'YYYY-MM-DD') as day, coalesce(messages, 0)::float8 as messages,
    coalesce(memories, 0)::float8 as memories, coalesce(rejected, 0)::float8 as rejected,
    coalesce(recalls, 0)::float8 as recalls, coalesce(tokens, 0)::float8 as "recalledTokens",
    coalesce(writing, ${NO_USE}) as writing, coalesce(recalling, ${NO_USE}) as recalling
  from (select ($4 at time zone 'UTC')::date + step as day from generate_series(0, $5::integer - 1) as step) days
    left join ingested using (day) left join written using (day) left join recalled using (day)
  order by 1`;

/** Numbers alone, for each of the `days` days up to `now`: of one profile, or of all in a namespace. */
export async function dailyUsage(
  database: Database,
  { namespaceId, profileId }: { namespaceId: NamespaceId | null; profileId: ProfileId | null },
  days: number,
  now: number,
): Promise<UsageDay[]> {
  const since = (Math.floor(now / DAY_MS) - days + 1) * DAY_MS;
  return database.shared((sql) =>
    sql.rows(UsageDay, BY_DAY, [namespaceId, profileId, since, new Date(since), days]),
  );
}
