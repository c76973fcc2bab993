import { z } from 'zod';
import { LinkContent, LinkKind, MemoryId } from '#contracts';
import { groupBy, type MemorySpan } from '#domain';
import { Sealed } from '#log';
import { sealed, type Tables } from './table.js';

const End = z.object({ own: MemoryId, other: MemoryId, isShown: z.boolean() });
export type LinkEnd = z.infer<typeof End>;

/** The ends that the assertions `$1` hold. Subqueries, so that the planner cannot choose a scan. */
const ENDS: string = `(
  select links.*, (select memory_id from assertions where assertions.id = links.id) as own, far.id as other,
    not is_undone and far.is_current as "isShown"
  from links, lateral (
    select id, valid_to is null and yielded_to is null and coalesce(shelf = 'archived', true) as is_current from memories
    where memories.id = (select memory_id from assertions where assertions.id = other_id) offset 0) far
  where links.id = any($1)) ends`;

const idsOf = (spans: readonly MemorySpan[]): MemoryId[] =>
  spans.flatMap(({ assertions }) => assertions.map(({ id }) => id));

export class Links {
  constructor(private readonly tables: Tables) {}

  /** The memories, each with its links to those that are current. */
  async attach<Span extends MemorySpan>(spans: readonly Span[]): Promise<Span[]> {
    if (spans.length === 0) return [];
    const rows = await this.tables.sql.rows(
      Sealed.extend({ own: MemoryId, other: MemoryId, kind: LinkKind, is_first: z.boolean() }),
      `select content_id as id, ${sealed('content_id')}, own, other, kind, is_first from ${ENDS}
       where "isShown" and own <> other order by version`,
      [idsOf(spans)],
    );
    const byMemory = groupBy(rows, ({ own }) => own);
    return spans.map((span) => {
      const links = [...groupBy(byMemory.get(span.id) ?? [], ({ other }) => other)].map(
        ([memoryId, [row]]) => {
          const { via, ends } = this.tables.vault.open(LinkContent, row);
          const { keywords, context } = ends[row.is_first ? 0 : 1];
          return { memoryId, kind: row.kind, via, keywords, context };
        },
      );
      return links.length === 0 ? span : { ...span, links };
    });
  }

  /** All that were ever made, undone or not. */
  async endsOf(spans: readonly MemorySpan[]): Promise<LinkEnd[]> {
    if (spans.length === 0) return [];
    return this.tables.sql.rows(End, `select own, other, "isShown" from ${ENDS}`, [idsOf(spans)]);
  }
}
