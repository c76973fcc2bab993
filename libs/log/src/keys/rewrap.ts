import { setTimeout } from 'node:timers/promises';
import { z } from 'zod';
import { SetupError } from '#settings';
import type { Database } from '../database/database.js';
import type { Sql } from '../database/sql.js';
import { type Key, UnreadableError } from './key.js';

/** The default namespace proves the master key at each start, so it comes last. */
const OWNERS = ['profiles', 'namespaces'] as const;
const BATCH: number = 500;
const BUSY_MS: number = 200;
const FIRST_ID: string = '00000000-0000-0000-0000-000000000000';
const BY_ANOTHER: string = 'substring(wrapped_key for length($1::bytea)) <> $1';

const Wrapped = z.object({ id: z.string(), wrapped_key: z.instanceof(Buffer) });

/** How many namespaces' and profiles' keys are wrapped by some other key than `master`. */
export async function countStale(database: Database, master: Key): Promise<number> {
  const counts = OWNERS.map((table) => `(select count(*) from ${table} where ${BY_ANOTHER})`);
  const { count } = await database.shared((sql) =>
    sql.one(z.object({ count: z.number() }), `select (${counts.join(' + ')})::integer as count`, [
      master.header,
    ]),
  );
  return count;
}

/**
 * Wraps each of those by `master`, and returns how many it did. A wrapped key names its wrapper, so
 * there is no progress to record: whatever stops this, running it again goes on from there.
 */
export async function rewrapAll(database: Database, master: Key): Promise<number> {
  let rewrapped = 0;
  for (let round = 0; (await countStale(database, master)) > 0; round++) {
    if (round > 0) await setTimeout(BUSY_MS);
    for (const table of OWNERS) {
      for (let after: string | undefined = FIRST_ID; after !== undefined;) {
        const from: string = after;
        const ids: string[] = await database.atomically((sql) =>
          rewrapSome(sql, table, from, master),
        );
        rewrapped += ids.length;
        after = ids.at(-1);
      }
    }
  }
  return rewrapped;
}

/** A profile that is being written to is left for the next round, so that it holds up no other. */
async function rewrapSome(sql: Sql, table: string, after: string, master: Key): Promise<string[]> {
  const rows = await sql.rows(
    Wrapped,
    `select id, wrapped_key from ${table} where id > $2 and ${BY_ANOTHER}
     order by id limit ${BATCH} for no key update skip locked`,
    [master.header, after],
  );
  const ids = rows.map(({ id }) => id);
  await sql.run(
    `update ${table} set wrapped_key = decode(fresh.hex, 'hex')
     from unnest($1::uuid[], $2::text[]) as fresh (id, hex) where ${table}.id = fresh.id`,
    [ids, rows.map((row) => rewrapped(row, master).toString('hex'))],
  );
  return ids;
}

function rewrapped({ id, wrapped_key: wrapped }: z.infer<typeof Wrapped>, master: Key): Buffer {
  try {
    return master.rewrap(wrapped, id);
  } catch (error) {
    if (!(error instanceof UnreadableError)) throw error;
    throw new SetupError(
      `The ${error.message} Set ANNALS_PREVIOUS_MASTER_KEY to the key that wrapped it, and run this again.`,
    );
  }
}
