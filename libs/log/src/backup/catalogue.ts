import { z } from 'zod';
import type { Sql } from '../database/sql.js';

/** Leases, rates and the record of migrations belong to a running store, not to its data. */
export const NEVER_SAVED: readonly string[] = ['cursors', 'turns', 'rates', 'migrations'];

const Table = z.object({
  name: z.string(),
  /** With its schema, and quoted. */
  path: z.string(),
  /** Quoted, and without those that are computed. */
  columns: z.array(z.string()),
  serials: z.array(z.object({ column: z.string(), sequence: z.string() })),
  refersTo: z.array(z.string()),
});
export type Table = z.infer<typeof Table>;

/**
 * The tables that lie beside `events` and have its owner, each after those that it refers to.
 * They come from the catalogue, so that one which is added later is not forgotten.
 */
export async function listTables(sql: Sql): Promise<Table[]> {
  const tables = await sql.rows(
    Table,
    `with own as (
       select own.oid, own.relname::text as name, format('%s.%I', own.relnamespace::regnamespace, own.relname) as path
       from pg_class own join pg_class events using (relnamespace, relowner)
       where events.oid = 'events'::regclass and own.relkind in ('r', 'p') and not own.relispartition
     ), columns as (
       select attrelid, attnum, attname from pg_attribute where attnum > 0 and not attisdropped and attgenerated = '')
     select name, path,
       array(select quote_ident(attname) from columns where attrelid = own.oid order by attnum) as columns,
       (select coalesce(json_agg(json_build_object('column', quote_ident(attname), 'sequence', sequence)), '[]')
        from (select attname, pg_get_serial_sequence(path, attname) as sequence from columns where attrelid = own.oid) each
        where sequence is not null) as serials,
       array(select other.name from pg_constraint join own other on other.oid = confrelid where conrelid = own.oid) as "refersTo"
     from own order by name`,
  );
  const seen = new Set<Table>();
  const withReferred = (table: Table): Table[] => {
    if (seen.has(table)) return [];
    seen.add(table);
    return [
      ...tables.filter(({ name }) => table.refersTo.includes(name)).flatMap(withReferred),
      table,
    ];
  };
  return tables.flatMap(withReferred);
}
