import { z } from 'zod';
import {
  type Consolidation,
  ConsolidationCounts,
  ConsolidationId,
  ConsolidationTrigger,
  IngestionId,
  type Page,
} from '#contracts';
import { countsOf, formatInstant } from '#domain';
import { BigNumber } from '#log';
import { Acts } from './acts.js';
import { type PageRequest, type Tables, toPage } from './table.js';

const Run = z.object({
  id: ConsolidationId,
  version: z.number(),
  trigger: ConsolidationTrigger,
  referenceAt: BigNumber.nullable(),
  recordedAt: BigNumber,
  /** Null until its first checkpoint. */
  until: z.number().nullable(),
  reviewed: z.number(),
  ingestionIds: z.array(IngestionId),
  /** Null until it has ended. */
  counts: ConsolidationCounts.nullable(),
});
export type Run = z.infer<typeof Run>;

/** A profile's runs, which are carried out in order. */
export class Consolidations {
  constructor(private readonly tables: Tables) {}

  /** Oldest first. */
  async open(limit: number): Promise<Run[]> {
    return this.select('counts is null order by version limit $1', [limit]);
  }

  async describe(id: ConsolidationId): Promise<Consolidation | null> {
    const [run] = await this.select('id = $1', [id]);
    return run ? this.described(run) : null;
  }

  /** The latest first. */
  async page(request: PageRequest): Promise<Page<Consolidation>> {
    const runs = await this.select('version < $1 order by version desc limit $2', [
      request.cursor ?? 2 ** 31 - 1,
      request.limit + 1,
    ]);
    const { items, nextCursor } = toPage(
      runs,
      request,
      ({ version }) => version,
      (run) => run,
    );
    const described: Consolidation[] = [];
    for (const run of items) described.push(await this.described(run));
    return { items: described, nextCursor };
  }

  /** Whether an ingestion that came before the run, or one of its own, has yet to end. */
  async mustWait({ version, ingestionIds }: Run): Promise<boolean> {
    const pending = await this.tables.sql.first(
      z.object({}),
      'select from ingestions where not ended and (first_version < $1 or id = any($2)) limit 1',
      [version, ingestionIds],
    );
    return pending !== null;
  }

  private async described({
    id,
    trigger,
    recordedAt,
    reviewed,
    counts,
  }: Run): Promise<Consolidation> {
    return {
      id,
      status: counts ? 'done' : 'pending',
      trigger,
      requestedAt: formatInstant(recordedAt),
      ...(counts ?? countsOf(await new Acts(this.tables).countBy(id), reviewed)),
    };
  }

  private async select(condition: string, values: unknown[]): Promise<Run[]> {
    return this.tables.sql.rows(
      Run,
      `select id, version, trigger, reference_at as "referenceAt", recorded_at as "recordedAt", until, reviewed,
         ingestion_ids as "ingestionIds", counts
       from consolidations where ${condition}`,
      values,
    );
  }
}
