import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import type { NamespaceId } from '#contracts';
import type { Database } from '#log';

export async function countProfiles(database: Database, id: NamespaceId): Promise<number> {
  const { count } = await database.shared((sql) =>
    sql.one(
      z.object({ count: z.number() }),
      'select count(*)::integer from profiles where namespace_id = $1',
      [id],
    ),
  );
  return count;
}

/**
 * Sets room aside for a write that is under way, in every replica's sight. Null if there is none, and
 * else what gives it back. The room of a process that dies comes back by itself.
 */
export async function reserveMessages(
  database: Database,
  namespaceId: NamespaceId,
  { messages, maxMessages }: { messages: number; maxMessages: number },
): Promise<(() => Promise<void>) | null> {
  const id = randomUUID();
  const reserved = await database.atomically(async (sql) => {
    await sql.run('select from namespaces where id = $1 for no key update', [namespaceId]);
    return sql.first(
      z.object({}),
      `with lapsed as (delete from reservations where namespace_id = $1 and held_until <= now())
       insert into reservations select $2, $1, $3::integer, now() + interval '2 minutes'
       where $3::integer
         + (select coalesce(sum(messages), 0) from reservations where namespace_id = $1 and held_until > now())
         + (select coalesce(sum(length - erased), 0) from sessions join profiles on profiles.id = profile_id
            where namespace_id = $1) <= $4
       returning id`,
      [namespaceId, id, messages, maxMessages],
    );
  });
  if (!reserved) return null;
  // The write may have been committed, so a failure here must not be taken for its own.
  return () =>
    database
      .shared((sql) => sql.run('delete from reservations where id = $1', [id]))
      .catch(() => undefined);
}
