import { setTimeout } from 'node:timers/promises';
import { z } from 'zod';
import { StageName } from '#contracts';
import { type Settings, SetupError } from '#settings';
import type { Database } from '../database/database.js';
import { findMasterKey } from '../keys/master-key.js';
import { rewrapAll } from '../keys/rewrap.js';
import { type Log, logOn } from '../log.js';

/** A server that has just stopped takes a moment to leave the list of connections. */
const LOOKS: number = 10;
const LOOK_MS: number = 300;

/** Call it first, while this process has only the one connection. */
export async function checkNobodyElseUses(database: Database): Promise<void> {
  for (let looks = 1; ; looks++) {
    const other = await database.shared((sql) =>
      sql.first(
        z.object({}),
        `select from pg_stat_activity
         where datname = current_database() and application_name = 'annals' and pid <> pg_backend_pid()`,
      ),
    );
    if (!other) return;
    if (looks === LOOKS)
      throw new SetupError(
        'Annals is running on the database of DATABASE_URL. Stop every service before a restore.',
      );
    await setTimeout(LOOK_MS);
  }
}

/** True unless it is as a first start leaves it: the default namespace, and nothing done in it. */
export async function holdsAnything(database: Database): Promise<boolean> {
  const any = await database.shared((sql) =>
    sql.first(z.object({}), 'select from profiles union all (select from events offset 1) limit 1'),
  );
  return any !== null;
}

/** The log of a database that has just been restored, with every key wrapped by today's master key. */
export async function openRestored(
  database: Database,
  settings: Settings,
  mayMakeKey: boolean,
): Promise<Log> {
  const masterKey = findMasterKey(settings, mayMakeKey);
  await rewrapAll(database, masterKey.key);
  return logOn({ database, close: () => Promise.resolve() }, settings, masterKey);
}

/**
 * Makes the stages look again at the profiles that may owe them work, since the notices that once
 * told them are gone. Returns how many ingestions are pending.
 */
export async function resumeWork(database: Database): Promise<number> {
  return database.atomically(async (sql) => {
    await sql.run('delete from cursors; delete from turns');
    await sql.run(
      `insert into cursors (profile_id, stage, namespace_id, announced, due_at)
       select id, stage, namespace_id, version, now() from profiles, unnest($1::text[]) as stages (stage)
       where stage in ('embedder', 'projector')
         or exists (select from work where profile_id = id and work.stage = stages.stage and open)
         or (stage = 'consolidator' and exists (
           select from consolidations where profile_id = profiles.id and counts is null))`,
      [StageName.options],
    );
    const { pending } = await sql.one(
      z.object({ pending: z.number() }),
      'select count(*)::integer as pending from ingestions where not ended',
    );
    return pending;
  });
}
