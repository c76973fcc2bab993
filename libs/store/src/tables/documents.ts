import { z } from 'zod';
import { MemoryId, MessageId } from '#contracts';
import { Sealed } from '#log';
import { unpackVectors } from '../vectors.js';
import { sealed, type Tables } from './table.js';

/** In place of a model's name: an ingestion waits for this document's vectors. */
export const AWAITED: string = '';
/** In place of a model's name: none could be had, and the vectors are to be made later. */
export const DEFERRED: string = ' ';

const COLUMNS: string = 'id, kind, text_id, changed';
const Common = z.object({ text_id: z.string(), changed: z.number() });
const MessageRow = Common.extend({ kind: z.literal('message'), id: MessageId });
const MemoryRow = Common.extend({ kind: z.literal('memory'), id: MemoryId });
const DocumentRow = z.discriminatedUnion('kind', [MessageRow, MemoryRow]);
export type DocumentRow = z.infer<typeof DocumentRow>;

const Vectors = z.object({
  model: z.string(),
  vectors_id: z.string().nullable(),
  ciphertext: z.instanceof(Buffer).nullable(),
});
const EmbeddedRow = z.discriminatedUnion('kind', [
  MessageRow.extend(Vectors.shape),
  MemoryRow.extend(Vectors.shape),
]);

const Counted = z.object({
  documents: z.number(),
  versionSum: z.number(),
  latest: z.number(),
  published: z.number(),
});

export type VersionByKind = Readonly<Record<DocumentRow['kind'], number>>;

export interface Budget {
  readonly documents: number;
  /** Of their text. */
  readonly bytes: number;
}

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

/** Spelt as two ranges, so that the index finds that there are none without a scan. */
function lacking(columns: string, limit: number): string {
  return ['<', '>']
    .map(
      (side) =>
        `(select ${columns} from documents where model ${side} $1 order by model limit ${limit})`,
    )
    .join(' union all ');
}

/** What a search index holds: when each document last changed, and which model embedded it. */
export class Documents {
  constructor(private readonly tables: Tables) {}

  async awaited(limit: number): Promise<DocumentRow[]> {
    return this.tables.sql.rows(
      DocumentRow,
      `select ${COLUMNS} from documents where model = $1 order by version limit ${limit}`,
      [AWAITED],
    );
  }

  async notEmbeddedBy(model: string, limit: number): Promise<DocumentRow[]> {
    return this.tables.sql.rows(DocumentRow, `${lacking(COLUMNS, limit)} limit ${limit}`, [model]);
  }

  async countNotEmbeddedBy(model: string, upTo: number): Promise<number> {
    const { count } = await this.tables.sql.one(
      z.object({ count: z.number() }),
      `select least(count(*), ${upTo})::integer as count from (${lacking('true', upTo)}) lacking`,
      [model],
    );
    return count;
  }

  /** About `limit`, never ending within a version. */
  async changedAfter(
    after: VersionByKind,
    limit: number,
  ): Promise<(DocumentRow & { model: string; vectors: Buffer | null })[]> {
    const rows = await this.tables.sql.rows(
      EmbeddedRow,
      `select id, kind, text_id, changed, model, vectors_id, ${sealed('vectors_id and model <> all($3)')}
       from documents
       where changed > least($1::integer, $2::integer)
         and changed > case kind when 'message' then $1 else $2 end
       order by changed fetch first ${limit} rows with ties`,
      [after.message, after.memory, [AWAITED, DEFERRED]],
    );
    return rows.map(({ vectors_id: id, ciphertext, ...row }) => ({
      vectors: id !== null && ciphertext ? this.tables.vault.openBytes({ id, ciphertext }) : null,
      ...row,
    }));
  }

  /** The version after which the changes of a kind fit a budget, or 0 if all of them do. */
  async floorFor(kind: DocumentRow['kind'], { documents, bytes }: Budget): Promise<number> {
    const { floor } = await this.tables.sql.one(
      z.object({ floor: z.number() }),
      `select coalesce(max(changed), 0) as floor from (
         select changed, count(*) over newer as documents, sum(size) over newer as bytes from (
           select changed, (select length(ciphertext) from vault where vault.id = text_id) as size
           from documents where kind = $1 order by changed desc limit $2::integer + 1) latest
         window newer as (order by changed desc)) running
       where documents > $2 or bytes > $3`,
      [kind, documents, bytes],
    );
    return floor;
  }

  async latestChange(): Promise<number> {
    const last = await this.tables.sql.first(
      Common.pick({ changed: true }),
      'select changed from documents order by changed desc limit 1',
    );
    return last?.changed ?? 0;
  }

  /** The version up to which the projector has brought the search index. */
  async publishedThrough(): Promise<number> {
    const cursor = await this.tables.sql.first(
      z.object({ position: z.number() }),
      "select position from cursors where stage = 'projector'",
    );
    return cursor?.position ?? 0;
  }

  /** A vector for each of the documents that `model` has embedded. */
  async vectorsOf(ids: readonly MemoryId[], model: string): Promise<Map<MemoryId, Float32Array>> {
    const rows = await this.tables.sql.rows(
      Sealed.extend({ documentId: MemoryId }),
      `select id as "documentId", vectors_id as id, ${sealed('vectors_id')} from documents where id = any($1) and model = $2 and vectors_id is not null`,
      [ids, model],
    );
    return new Map(
      rows.flatMap((row) =>
        unpackVectors(this.tables.vault.openBytes(row))
          .slice(0, 1)
          .map((vector) => [row.documentId, vector]),
      ),
    );
  }

  async tally(): Promise<z.infer<typeof Counted>> {
    return this.tables.sql.one(
      Counted,
      `select count(*)::integer as documents, coalesce(sum(changed), 0)::float8 as "versionSum",
         coalesce(max(changed), 0) as latest,
         coalesce((select position from cursors where stage = 'projector'), 0) as published
       from documents`,
    );
  }
}
