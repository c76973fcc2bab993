import { z } from 'zod';
import { batchesWithin } from '#domain';
import { VERSION } from '#settings';
import type { Database } from '../database/database.js';
import type { Sql } from '../database/sql.js';
import { listTables, NEVER_SAVED, type Table } from './catalogue.js';
import { BACKUP, type BackupHeader, BackupRow } from './format.js';
import { LineWriter } from './json-lines.js';

const ROWS_A_FETCH: number = 2000;
const BYTES_A_FETCH: number = 1_000_000;
/** A snapshot holds back the server's vacuum, so a reader that has stalled must lose it. */
const STALL: string = '10min';

const Place = z.object({ place: z.string(), bytes: z.number() });

/** Every table but those in `derived`, as of one moment. Content stays encrypted. */
export async function writeBackup(
  database: Database,
  derived: readonly string[],
  write: (text: string) => Promise<unknown>,
): Promise<void> {
  const lines = new LineWriter();
  await database.atomically(async (sql) => {
    // With row security off, a login that may not see every row gets an error, and not fewer rows.
    await sql.run(
      `set local row_security = off; select set_config('idle_in_transaction_session_timeout', '${STALL}', true)
       where current_setting('idle_in_transaction_session_timeout') <> '0'`,
    );
    await write(lines.line(await headerOf(sql)));
    for (const table of await listTables(sql)) {
      if (NEVER_SAVED.includes(table.name) || derived.includes(table.name)) continue;
      for await (const rows of rowsOf(sql, table))
        await write(rows.map(({ row }) => lines.line({ table: table.name, row })).join(''));
    }
  }, 'read');
  await write(lines.end());
}

async function headerOf(sql: Sql): Promise<BackupHeader> {
  const migrations = await sql.rows(
    z.object({ name: z.string() }),
    'select name from migrations order by timestamp',
  );
  return {
    annals: 'backup',
    format: BACKUP.format,
    release: VERSION,
    takenAt: new Date().toISOString(),
    migrations: migrations.map(({ name }) => name),
  };
}

/** A row may be of any size, so the sizes are read first, and the rows by what fits in memory. */
async function* rowsOf(
  sql: Sql,
  { path, columns }: Table,
): AsyncGenerator<Pick<BackupRow, 'row'>[]> {
  const bytes = columns.map((column) => `coalesce(pg_column_size(${column}), 0)`).join(' + ');
  await sql.run(
    `declare places no scroll cursor for select ctid::text as place, ${bytes} as bytes from ${path}`,
  );
  for (
    let places;
    (places = await sql.rows(Place, `fetch ${ROWS_A_FETCH} from places`)).length > 0;
  ) {
    for (const batch of batchesWithin(places, BYTES_A_FETCH, (each) => each.bytes)) {
      yield await sql.rows(
        BackupRow.pick({ row: true }),
        `select to_json(saved) as row from (select ${columns.join(', ')} from ${path} where ctid = any($1::tid[])) saved`,
        [batch.map(({ place }) => place)],
      );
    }
  }
  await sql.run('close places');
}
