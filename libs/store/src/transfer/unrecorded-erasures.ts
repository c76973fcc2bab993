import { z } from 'zod';
import { LedgerEntry } from '#contracts';
import type { Database } from '#log';

/** The erasures that a store has yet to copy to the ledger. It needs no key, as they hold no content. */
export async function unrecordedErasures(database: Database): Promise<LedgerEntry[]> {
  const rows = await database.shared((sql) =>
    sql.rows(
      z.looseObject({ erasedAt: z.date() }),
      `select 1 as format, erasures.id, scope, erased_at as "erasedAt", namespace_id as "namespaceId",
         profile_id as "profileId", name_hash as "nameHash",
         row_number() over (partition by erasures.id order by version)::integer - 1 as part,
         coalesce(data->'ids', '[]') as ids, coalesce(data->'tombstones', '[]') as tombstones
       from erasures left join events
         on stream_id = profile_id and type = 'content.erased' and data->>'erasureId' = erasures.id::text
       where not in_ledger`,
    ),
  );
  return rows.map((row) => LedgerEntry.parse({ ...row, erasedAt: row.erasedAt.toISOString() }));
}
