import type { MessageId } from '#contracts';
import type { Tables } from '../tables/table.js';

/** A message is outdated from when it was revised, or when the first of its claims ended. */
export async function markOutdated(
  { sql }: Tables,
  ids: readonly MessageId[],
  version: number,
): Promise<void> {
  if (ids.length === 0) return;
  const outdatedAt =
    'least(revised_at, (select min(least(outdated_at, overruled_at)) from assertions where message_id = messages.id))';
  await sql.run(
    `with flagged as (
       update messages set outdated_at = ${outdatedAt}
       where id = any($1) and outdated_at is distinct from ${outdatedAt} returning id)
     update documents set changed = greatest(changed, $2) where id = any(array(select id from flagged))`,
    [ids, version],
  );
}
