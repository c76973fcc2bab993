import { z } from 'zod';
import type { NamespaceId } from '#contracts';
import type { Sql } from '#log';

export async function deleteStream(sql: Sql, id: string): Promise<void> {
  await deleteEverywhere(sql, ['profile_id', 'stream_id'], id);
}

export async function deleteNamespace(sql: Sql, id: NamespaceId): Promise<void> {
  await deleteStream(sql, id);
  await deleteEverywhere(sql, ['namespace_id'], id);
  await sql.run('delete from namespaces where id = $1', [id]);
}

/** From the catalogue, so that a table added later is not forgotten. */
async function deleteEverywhere(sql: Sql, columns: readonly string[], id: string): Promise<void> {
  const places = await sql.rows(
    z.object({ table: z.string(), column: z.string() }),
    `select attrelid::regclass::text as table, attname as column from pg_attribute join pg_class on oid = attrelid
     where attname = any($1) and atttypid = 'uuid'::regtype and relkind = 'r' and relname <> all($2) and relnamespace = (
       select relnamespace from pg_class where oid = 'events'::regclass) and relowner = (
       select relowner from pg_class where oid = 'events'::regclass)
     order by 1`,
    [columns, columns.includes('namespace_id') ? ['erasures'] : ['erasures', 'audit']],
  );
  for (const { table, column } of places)
    await sql.run(`delete from ${table} where ${column} = $1`, [id]);
}
