import { z } from 'zod';
import type { NamespaceId } from '#contracts';
import type { Database } from '#log';

export type Rate = 'requestsPerMinute' | 'messagesPerMinute';

const COST: string = 'make_interval(secs => $4)';
/** More than a minute's worth could never pass otherwise: it waits for a clear slate, and is owed. */
const MAY_OWE: string = `greatest(interval '1 minute' - ${COST}, interval '0')`;

/**
 * A leaky bucket in the database, so that every replica draws on the same one. Its row says when all
 * that has been used will have drained, and a changed limit starts it afresh.
 * Returns 0 if `amount` was taken, or else the seconds until it can be.
 */
export async function takeFromRate(
  database: Database,
  namespaceId: NamespaceId,
  { rate, perMinute, amount }: { rate: Rate; perMinute: number; amount: number },
): Promise<number> {
  const { wait } = await database.shared((sql) =>
    sql.one(
      z.object({ wait: z.number() }),
      `with taken as (
         insert into rates as rate
         select id, $2, $3, clock_timestamp() + ${COST} from namespaces where id = $1
         on conflict (namespace_id, kind) do update set per_minute = $3,
           clear_at = greatest(clock_timestamp(), case when rate.per_minute = $3 then rate.clear_at end) + ${COST}
         where rate.per_minute <> $3 or rate.clear_at <= clock_timestamp() + ${MAY_OWE}
         returning kind)
       select case when exists (select from taken) or not exists (select from namespaces where id = $1) then 0
         else greatest(0.05, (select extract(epoch from clear_at - clock_timestamp() - ${MAY_OWE})
           from rates where namespace_id = $1 and kind = $2)) end::float8 as wait`,
      [namespaceId, rate, perMinute, (60 * amount) / perMinute],
    ),
  );
  return wait;
}
