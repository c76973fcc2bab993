import { z } from 'zod';
import type { Alarm } from '#domain';
import type { Database } from '#log';
import type { ProfileTransaction } from '../profile-view.js';

const RUNG_AT_ONCE: number = 200;

/** Sets an alarm for a profile, or all of a namespace, unless theirs is for sooner. */
export async function setAlarms(
  database: Database,
  column: 'id' | 'namespace_id',
  id: string,
  inSeconds: number,
): Promise<void> {
  await database.shared((sql) =>
    sql.run(
      `insert into alarms (profile_id, due_at)
       select id, now() + make_interval(secs => $2) from profiles where ${column} = $1 order by id
       on conflict (profile_id) do update set due_at = excluded.due_at where alarms.due_at > excluded.due_at`,
      [id, inSeconds],
    ),
  );
}

/** When the consolidator is to look at the profile next, whatever happens. Null for never. */
export async function setAlarm({ sql }: ProfileTransaction, at: number | null): Promise<void> {
  if (at === null) await sql.run('delete from alarms');
  else await sql.upsert('alarms', 'profile_id', [{ due_at: new Date(at), has_rung: false }]);
}

/** The same, unless somebody has set it since it was `seen`, and so wants a look of their own. */
export async function moveAlarm(
  { sql }: ProfileTransaction,
  seen: Alarm | null,
  at: number | null,
): Promise<void> {
  const dueAt = at === null ? null : new Date(at);
  const asSeen = 'round(extract(epoch from due_at) * 1000) = $1';
  if (seen === null)
    await sql.insert('alarms', dueAt ? [{ due_at: dueAt }] : [], 'on conflict do nothing');
  else if (dueAt === null) await sql.run(`delete from alarms where ${asSeen}`, [seen.at]);
  else
    await sql.run(`update alarms set due_at = $2, has_rung = false where ${asSeen}`, [
      seen.at,
      dueAt,
    ]);
}

/**
 * Makes the consolidator due wherever an alarm is. A sleeping profile has no due cursor, so it costs
 * a lease nothing. An alarm rings each minute until it is set anew, since a step under way may miss it.
 */
export async function ringAlarms(database: Database): Promise<void> {
  await database.shared(async (sql) => {
    const rung = await sql.rows(
      z.object({ id: z.string() }),
      `update alarms set has_rung = true, due_at = now() + interval '1 minute' where profile_id = any(array(
         select profile_id from alarms where due_at <= now() order by due_at limit ${RUNG_AT_ONCE} for update skip locked))
       returning profile_id as id`,
    );
    if (rung.length === 0) return;
    // Apart, because a step locks its cursor first and its alarm after.
    await sql.run(
      `insert into cursors (profile_id, stage, namespace_id, announced, due_at)
       select id, 'consolidator', namespace_id, 0, now() from profiles where id = any($1) order by id
       on conflict (profile_id, stage) do update set due_at = now() where cursors.due_at is null`,
      [rung.map(({ id }) => id)],
    );
  });
}
