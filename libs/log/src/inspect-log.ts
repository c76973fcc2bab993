import { z } from 'zod';
import type { Settings } from '#settings';
import type { Sql } from './database/sql.js';
import { DEFAULT_NAMESPACE } from './directory.js';
import { UnreadableError } from './keys/key.js';
import { Keyring } from './keys/keyring.js';
import { secretsOf } from './keys/master-key.js';
import { openDatabase } from './log.js';
import { MIGRATIONS } from './migrations/index.js';

export interface LogState {
  readonly version: string;
  readonly isDurable: boolean;
  /** Whether the login has the role that services take, or may give itself that. */
  readonly hasRole: boolean;
  readonly isNew: boolean;
  readonly migrationsDue: number;
  readonly isOfLaterRelease: boolean;
  readonly masterKey: 'fits' | 'wrong' | 'missing' | 'untried';
}

const Server = z.object({
  version: z.string(),
  is_durable: z.boolean(),
  has_role: z.boolean(),
  has_tables: z.boolean(),
});

/** Looks at the database, and changes nothing in it. */
export async function inspectLog(settings: Settings): Promise<LogState> {
  const opened = await openDatabase(settings, { migrates: false });
  try {
    return await opened.database.shared((sql) => stateOf(sql, settings));
  } finally {
    await opened.close();
  }
}

async function stateOf(sql: Sql, settings: Settings): Promise<LogState> {
  const server = await sql.one(
    Server,
    `select current_setting('server_version') as version,
       current_setting('fsync') = 'on' and current_setting('synchronous_commit') <> 'off' as is_durable,
       rolsuper or rolcreaterole or coalesce(pg_has_role(to_regrole('annals_service')::oid, 'usage'), false) as has_role,
       to_regclass('migrations') is not null and to_regclass('namespaces') is not null as has_tables
     from pg_roles where rolname = current_user`,
  );
  const Named = z.object({ name: z.string() });
  const done = server.has_tables ? await sql.rows(Named, 'select name from migrations') : [];
  const known = MIGRATIONS.map((Migration) => new Migration().name);
  return {
    version: server.version,
    isDurable: server.is_durable,
    hasRole: server.has_role,
    isNew: !server.has_tables,
    migrationsDue: known.filter((name) => !done.some((each) => each.name === name)).length,
    isOfLaterRelease: done.some(({ name }) => !known.includes(name)),
    masterKey: await tryMasterKey(server.has_tables ? sql : null, settings),
  };
}

async function tryMasterKey(sql: Sql | null, settings: Settings): Promise<LogState['masterKey']> {
  const { current, others, files } = secretsOf(settings);
  const row = await sql?.first(
    z.object({ id: z.string(), wrapped_key: z.instanceof(Buffer) }),
    'select id, wrapped_key from namespaces where name = $1',
    [DEFAULT_NAMESPACE],
  );
  if (current === null) return !row && files ? 'untried' : 'missing';
  if (!row) return 'untried';
  try {
    new Keyring(current, others).unwrap(row.wrapped_key, row.id);
    return 'fits';
  } catch (error) {
    if (error instanceof UnreadableError) return 'wrong';
    throw error;
  }
}
