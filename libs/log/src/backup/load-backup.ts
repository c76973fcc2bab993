import { z } from 'zod';
import { SetupError } from '#settings';
import type { Row, Sql } from '../database/sql.js';
import { MIGRATIONS } from '../migrations/index.js';
import { listTables, NEVER_SAVED, type Table } from './catalogue.js';
import { type BackupHeader, readBackup } from './format.js';

const SCRATCH: string = 'annals_restore';
/** PGlite keeps the memory that its longest statement took. */
const STATEMENT_CHARACTERS: number = 1_000_000;

/**
 * Puts a backup's rows in the place of all that the tables hold. The rows first go into a scratch
 * schema, whose tables are made by the backup's own migrations and then taken through the later ones. So
 * an old backup is upgraded exactly as its store would have been. Returns the names of the tables
 * that were left out because they are not Annals'.
 */
export async function loadBackup(
  sql: Sql,
  bytes: AsyncIterable<Uint8Array>,
  { migrations: applied }: BackupHeader,
): Promise<string[]> {
  const live = new Map((await listTables(sql)).map((table) => [table.name, table]));
  const migrations = MIGRATIONS.map((Migration) => new Migration());
  const isApplied = ({ name = '' }: { name?: string }): boolean => applied.includes(name);
  const { path, mayCreate } = await sql.one(
    z.object({ path: z.string(), mayCreate: z.boolean() }),
    `select current_setting('search_path') as path, has_database_privilege(current_database(), 'create') as "mayCreate"`,
  );
  if (!mayCreate)
    throw new SetupError(
      'A restore makes a scratch schema. Grant the login of DATABASE_URL CREATE on its database.',
    );
  const searchIn = (schemas: string): Promise<void> =>
    sql.run("select set_config('search_path', $1, true)", [schemas]);

  await sql.run(`create schema ${SCRATCH}`);
  await searchIn(`${SCRATCH}, ${path}`);
  for (const migration of migrations.filter(isApplied)) await sql.migrate(migration);
  const foreign = await stage(sql, bytes);
  for (const migration of migrations.filter((each) => !isApplied(each)))
    await sql.migrate(migration);
  const staged = await listTables(sql);
  await searchIn(path);

  const pairs = staged.flatMap((from) => {
    const to = live.get(from.name);
    return to ? [{ from, to }] : [];
  });
  // Unlike a delete, this leaves no dead rows behind in the files.
  await sql.run(`truncate ${pairs.map(({ to }) => to.path).join(', ')}`);
  for (const { from, to } of pairs) await fill(sql, to, from.path);
  await sql.run(`drop schema ${SCRATCH} cascade`);
  return foreign;
}

async function stage(sql: Sql, bytes: AsyncIterable<Uint8Array>): Promise<string[]> {
  const tables = await listTables(sql);
  await sql.run(`truncate ${tables.map(({ path }) => path).join(', ')}`);
  const foreign = new Set<string>();
  let batch = { name: '', rows: new Array<Row>(), characters: 0 };
  const flush = async (next: string): Promise<void> => {
    const table = tables.find(({ name }) => name === batch.name);
    if (table)
      await fill(sql, table, `json_populate_recordset(null::${table.path}, $1)`, [
        JSON.stringify(batch.rows),
      ]);
    else if (batch.rows.length > 0 && !NEVER_SAVED.includes(batch.name)) foreign.add(batch.name);
    batch = { name: next, rows: [], characters: 0 };
  };
  await readBackup(bytes, async ({ table, row }) => {
    if (table !== batch.name || batch.characters > STATEMENT_CHARACTERS) await flush(table);
    batch.rows.push(row);
    batch.characters += JSON.stringify(row).length;
  });
  await flush('');
  return [...foreign];
}

async function fill(
  sql: Sql,
  { path, columns, serials }: Table,
  source: string,
  values?: unknown[],
): Promise<void> {
  const list = columns.join(', ');
  await sql.run(
    `insert into ${path} (${list}) overriding system value select ${list} from ${source}`,
    values,
  );
  // Only ever forwards, since a rollback does not put a sequence back.
  for (const { column, sequence } of serials)
    await sql.run(`select setval($1, greatest(max(${column}), nextval($1))) from ${path}`, [
      sequence,
    ]);
}
