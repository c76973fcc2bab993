import { z } from 'zod';
import { ContentId, IngestionId, Passage, WorkStage } from '#contracts';
import type { Work } from '#domain';
import type { Tables } from './table.js';

const WorkRow = z
  .object({
    stage: WorkStage,
    version: z.number(),
    ingestion_id: IngestionId,
    open: z.boolean(),
    changed: z.number(),
    size: z.number(),
    unread: z.array(Passage).nullable(),
    failed: z.array(Passage),
    error_ids: z.array(ContentId),
  })
  .transform(({ ingestion_id: ingestionId, error_ids: errorIds, ...row }): Work => ({
    ingestionId,
    errorIds,
    ...row,
  }));

export class WorkItems {
  constructor(private readonly tables: Tables) {}

  /** Oldest first. */
  async open(stage: WorkStage, limit: number): Promise<Work[]> {
    return this.select('stage = $1 and open order by version limit $2', [stage, limit]);
  }

  async ofIngestions(ids: readonly IngestionId[]): Promise<Work[]> {
    return this.select('ingestion_id = any($1) order by version', [ids]);
  }

  /** The versions of those that nothing, such as a cancel, has touched since they were read. */
  async unchanged(work: readonly Work[]): Promise<Set<number>> {
    const read = new Map(work.map(({ version, changed }) => [version, changed]));
    const stored = await this.select('stage = $1 and version = any($2)', [
      work[0]?.stage,
      [...read.keys()],
    ]);
    return new Set(
      stored
        .filter(({ version, changed }) => read.get(version) === changed)
        .map(({ version }) => version),
    );
  }

  private async select(condition: string, values: unknown[]): Promise<Work[]> {
    return this.tables.sql.rows(
      WorkRow,
      `select stage, version, ingestion_id, open, changed, size, unread, failed, error_ids
       from work where ${condition}`,
      values,
    );
  }
}
