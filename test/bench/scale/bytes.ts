import { z } from 'zod';
import type { Installation } from './installation.js';

const Sizes = z.object({
  log: z.number(),
  vault: z.number(),
  tables: z.number(),
  indexes: z.number(),
  wal: z.number(),
});
export type Bytes = z.infer<typeof Sizes> & { search: number };

/** Whole files, with their dead rows and free space. `wal` is all that was ever written to it. */
export async function bytesOf(annals: Installation): Promise<Bytes> {
  const search = await annals.searchIndexBytes();
  const sizes = await annals.withDatabase((database) =>
    database.shared((sql) =>
      sql.one(
        Sizes,
        `select sum(pg_table_size(oid)) filter (where relname = 'events')::float8 as log,
           sum(pg_table_size(oid)) filter (where relname = 'vault')::float8 as vault,
           sum(pg_table_size(oid)) filter (where relname not in ('events', 'vault'))::float8 as tables,
           sum(pg_indexes_size(oid))::float8 as indexes,
           (pg_current_wal_insert_lsn() - '0/0')::float8 as wal
         from pg_class where relkind = 'r' and relnamespace = 'public'::regnamespace`,
      ),
    ),
  );
  return { ...sizes, search };
}

/** What the store has grown by since `before`, for each of `count` things. */
export function growthOf(before: Bytes, after: Bytes, count: number) {
  const each = (part: keyof Bytes) => (after[part] - before[part]) / count;
  const parts = {
    log: each('log'),
    vault: each('vault'),
    tables: each('tables'),
    indexes: each('indexes'),
  };
  const database = parts.log + parts.vault + parts.tables + parts.indexes;
  return { ...parts, database, wal: each('wal'), search: each('search') };
}
