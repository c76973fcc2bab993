import { z } from 'zod';
import {
  Act,
  type ActId,
  ActKind,
  type ActsQuery,
  type ConsolidationId,
  MemoryId,
  type Page,
} from '#contracts';
import { formatInstant } from '#domain';
import { BigNumber } from '#log';
import { type Tables, toPage } from './table.js';

const StoredAct = Act.extend({
  version: z.number(),
  assertionIds: z.array(MemoryId),
  otherIds: z.array(MemoryId),
  recordedAt: BigNumber,
  undoneAt: BigNumber.nullable(),
});
export type StoredAct = z.infer<typeof StoredAct>;

const memoryOf = (ids: string): string =>
  `coalesce((select memory_id from assertions where assertions.id = ${ids}[1]), ${ids}[1])`;

/** What consolidations have done. */
export class Acts {
  constructor(private readonly tables: Tables) {}

  async find(id: ActId): Promise<StoredAct | null> {
    return (await this.select('id = $1', [id]))[0] ?? null;
  }

  /** The latest first. */
  async page(query: ActsQuery): Promise<Page<Act>> {
    const values: unknown[] = [query.limit + 1];
    const given = {
      'kind =': query.kind,
      'consolidation_id =': query.consolidationId,
      'version <': query.cursor,
    };
    const conditions = Object.entries(given).flatMap(([test, value]) =>
      value === undefined ? [] : `${test} $${values.push(value)}`,
    );
    const rows = await this.select(
      `${['true', ...conditions].join(' and ')} order by version desc limit $1`,
      values,
    );
    return toPage(rows, query, ({ version }) => version, describeAct);
  }

  async countBy(id: ConsolidationId): Promise<Map<ActKind, number>> {
    const rows = await this.tables.sql.rows(
      z.object({ kind: ActKind, count: z.number() }),
      'select kind, count(*)::integer from acts where consolidation_id = $1 group by kind',
      [id],
    );
    return new Map(rows.map(({ kind, count }) => [kind, count]));
  }

  private async select(condition: string, values: unknown[]): Promise<StoredAct[]> {
    return this.tables.sql.rows(
      StoredAct,
      `select id, version, kind, reason, consolidation_id as "consolidationId", assertion_ids as "assertionIds",
         other_ids as "otherIds", ${memoryOf('assertion_ids')} as "memoryId", ${memoryOf('other_ids')} as "otherId",
         recorded_at as "recordedAt", undone_at as "undoneAt"
       from acts where ${condition}`,
      values,
    );
  }
}

export function describeAct({
  version,
  assertionIds,
  otherIds,
  recordedAt,
  undoneAt,
  ...act
}: StoredAct): Act {
  return {
    ...act,
    recordedAt: formatInstant(recordedAt),
    undoneAt: undoneAt === null ? null : formatInstant(undoneAt),
  };
}
