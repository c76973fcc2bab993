import type { RecordedEvent } from '#contracts';
import { AWAITED, DEFERRED } from '../tables/documents.js';
import type { Tables } from '../tables/table.js';

export async function projectVectors(
  { sql }: Tables,
  events: readonly RecordedEvent[],
): Promise<void> {
  for (const { type, data, version } of events) {
    if (type === 'vectors.deferred') {
      await sql.run('update documents set model = $1 where model = $2 and version <= $3', [
        DEFERRED,
        AWAITED,
        data.through,
      ]);
    }
    if (type === 'vectors.stored') {
      await sql.run(
        `update documents set model = $2, vectors_id = stored."vectorsId", changed = greatest(changed, $3)
         from json_to_recordset($1) as stored (id uuid, "textId" uuid, "vectorsId" uuid)
         where documents.id = any($4) and documents.id = stored.id and text_id = stored."textId"`,
        [JSON.stringify(data.documents), data.model, version, data.documents.map(({ id }) => id)],
      );
    }
  }
}
