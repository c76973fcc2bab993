import { z } from 'zod';
import { MemoryId, MessageId } from '#contracts';
import { sealed, type Tables } from './table.js';

/** In place of a model's name: an ingestion waits for this document's vectors. */
export const AWAITED: string = '';
/** In place of a model's name: none could be had, and the vectors are to be made later. */
export const DEFERRED: string = ' ';

const Common = z.object({ text_id: z.string(), changed: z.number() });
const DocumentRow = z.discriminatedUnion('kind', [
  Common.extend({ kind: z.literal('message'), id: MessageId }),
  Common.extend({ kind: z.literal('memory'), id: MemoryId }),
]);
export type DocumentRow = z.infer<typeof DocumentRow>;

const Vectors = z.object({
  vectors_id: z.string().nullable(),
  ciphertext: z.instanceof(Buffer).nullable(),
});
const EmbeddedRow = DocumentRow.and(Vectors);

export function idsByKind(
  rows: readonly ({ kind: 'message'; id: MessageId } | { kind: 'memory'; id: MemoryId })[],
): {
  messageIds: MessageId[];
  memoryIds: MemoryId[];
} {
  return {
    messageIds: rows.flatMap((row) => (row.kind === 'message' ? row.id : [])),
    memoryIds: rows.flatMap((row) => (row.kind === 'memory' ? row.id : [])),
  };
}

/** What a search index holds: when each document last changed, and which model embedded it. */
export class Documents {
  constructor(private readonly tables: Tables) {}

  async awaited(limit: number): Promise<DocumentRow[]> {
    return this.tables.sql.rows(
      DocumentRow,
      'select * from documents where model = $1 order by version limit $2',
      [AWAITED, limit],
    );
  }

  /** Spelt as two ranges, so that the index finds that there are none without a scan. */
  async notEmbeddedBy(model: string, limit: number): Promise<DocumentRow[]> {
    return this.tables.sql.rows(
      DocumentRow,
      `(select * from documents where model < $1 order by model limit $2)
       union all (select * from documents where model > $1 order by model limit $2) limit $2`,
      [model, limit],
    );
  }

  /** About `limit`, never ending within a version. Only `model`'s vectors come with them. */
  async changedAfter(
    version: number,
    model: string,
    limit: number,
  ): Promise<(DocumentRow & { vectors: Buffer | null })[]> {
    const rows = await this.tables.sql.rows(
      EmbeddedRow,
      `select id, kind, text_id, changed, vectors_id, ${sealed('vectors_id and model = $2')}
       from documents where changed > $1 order by changed fetch first ${limit} rows with ties`,
      [version, model],
    );
    return rows.map(({ vectors_id: id, ciphertext, ...row }) => ({
      ...row,
      vectors: id !== null && ciphertext ? this.tables.vault.openBytes({ id, ciphertext }) : null,
    }));
  }
}
