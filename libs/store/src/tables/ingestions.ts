import { z } from 'zod';
import {
  type Ingestion,
  IngestionId,
  MemoryCounts,
  type Page,
  type StagedIngestion,
  type WorkStage,
} from '#contracts';
import { formatInstant, groupBy, type IngestionState, statusOf, type Work } from '#domain';
import { BigNumber } from '#log';
import { AWAITED } from './documents.js';
import { Erased } from './erased.js';
import { type PageRequest, type Tables, toPage } from './table.js';
import { WorkItems } from './work-items.js';

const Count = z.number();
const IngestionRow = z.object({
  id: IngestionId,
  first_version: z.number(),
  last_version: z.number(),
  recorded_at: BigNumber,
  ended: z.boolean(),
  follows: z.array(IngestionId),
  tally: MemoryCounts.extend({
    accepted: Count,
    duplicates: Count,
    skipped: Count,
    settled: Count,
  }),
});
const Id = z.object({ id: IngestionId });

export class Ingestions {
  constructor(private readonly tables: Tables) {}

  async load(ids: readonly IngestionId[]): Promise<IngestionState[]> {
    if (ids.length === 0) return [];
    const rows = await this.tables.sql.rows(
      IngestionRow,
      `select id, first_version, last_version, recorded_at, ended, follows, tally
       from ingestions where id = any($1) order by first_version`,
      [ids],
    );
    const work = groupBy(
      await new WorkItems(this.tables).ofIngestions(ids),
      ({ ingestionId }) => ingestionId,
    );
    return rows.map(
      ({
        first_version: firstVersion,
        last_version: lastVersion,
        recorded_at: recordedAt,
        ...row
      }) => ({
        firstVersion,
        lastVersion,
        recordedAt,
        work: work.get(row.id) ?? [],
        ...row,
      }),
    );
  }

  async pendingAmong(ids: readonly IngestionId[]): Promise<IngestionId[]> {
    if (ids.length === 0) return [];
    const rows = await this.tables.sql.rows(
      Id,
      'select id from ingestions where id = any($1) and not ended',
      [ids],
    );
    return rows.map(({ id }) => id);
  }

  /** The pending ones that no stage owes anything, and that wait for no vector and no other. */
  async finished(): Promise<IngestionId[]> {
    const rows = await this.tables.sql.rows(
      Id.extend({ awaits: z.array(IngestionId) }),
      `select id, array(select id from ingestions f where f.id = any(i.follows) and not f.ended) as awaits
       from ingestions i
       where not ended
         and last_version < coalesce((select min(version) from documents where model = $1), 2147483647)
         and id not in (select ingestion_id from work where open)
       order by first_version`,
      [AWAITED],
    );
    const finished = new Set<IngestionId>();
    for (const { id, awaits } of rows)
      if (awaits.every((other) => finished.has(other))) finished.add(id);
    return [...finished];
  }

  async describe(id: IngestionId): Promise<Ingestion | null> {
    const [state] = await this.load([id]);
    if (!state) return null;
    const { acceptedAt, stages, ...ingestion } = await this.stagesOf(state);
    return ingestion;
  }

  async staged(id: IngestionId): Promise<StagedIngestion | null> {
    const [state] = await this.load([id]);
    return state ? this.stagesOf(state) : null;
  }

  /** The latest first. */
  async page(request: PageRequest): Promise<Page<StagedIngestion>> {
    const rows = await this.tables.sql.rows(
      IngestionRow.pick({ id: true, first_version: true }),
      'select id, first_version from ingestions where first_version < $1 order by first_version desc limit $2',
      [request.cursor ?? 2 ** 31 - 1, request.limit + 1],
    );
    const { items: ids, nextCursor } = toPage(
      rows,
      request,
      (row) => row.first_version,
      ({ id }) => id,
    );
    const items: StagedIngestion[] = [];
    for (const state of (await this.load(ids)).reverse()) items.push(await this.stagesOf(state));
    return { items, nextCursor };
  }

  private async stagesOf(state: IngestionState): Promise<StagedIngestion> {
    const { accepted, duplicates, skipped, settled, ...memories } = state.tally;
    const unembedded = state.ended ? 0 : await this.unembeddedOf(state);
    const owedBy = (stage: WorkStage): { waiting: number; stopped: number } => {
      const own = state.work.filter((work) => work.stage === stage);
      return { waiting: sizeOf(own, true), stopped: sizeOf(own, false) };
    };
    return {
      id: state.id,
      status: statusOf(state),
      progress: state.ended ? 1 : progressOf(state, unembedded),
      messages: { accepted, duplicates, skipped },
      memories,
      errors: await this.errorsOf(state.work),
      acceptedAt: formatInstant(state.recordedAt),
      stages: {
        extractor: owedBy('extractor'),
        verifier: owedBy('verifier'),
        classifier: owedBy('classifier'),
        embedder: { waiting: unembedded, stopped: 0 },
      },
    };
  }

  private async unembeddedOf({ firstVersion, lastVersion }: IngestionState): Promise<number> {
    const { unembedded } = await this.tables.sql.one(
      z.object({ unembedded: z.number() }),
      'select count(*)::integer as unembedded from documents where model = $1 and version between $2 and $3',
      [AWAITED, firstVersion, lastVersion],
    );
    return unembedded;
  }

  private async errorsOf(work: readonly Work[]): Promise<Ingestion['errors']> {
    const textOf = await new Erased(this.tables).notes(work.flatMap(({ errorIds }) => errorIds));
    const errors = work.flatMap(({ stage, open, errorIds }) => {
      if (!open && errorIds.length === 0) return [{ stage, message: 'Cancelled.' }];
      return errorIds.map((id) => ({ stage, message: textOf(id) }));
    });
    return [...groupBy(errors, (error) => JSON.stringify(error)).values()].map(([first]) => first);
  }
}

function sizeOf(work: readonly Work[], isOpen: boolean): number {
  return work.reduce((sum, { open, size }) => sum + (open === isOpen ? size : 0), 0);
}

/** Reading and embedding are most of the time, and run side by side. */
function progressOf({ work, tally }: IngestionState, unembedded: number): number {
  const left = Math.max(
    sizeOf(work, true) / (tally.accepted + 1),
    unembedded / (tally.accepted + tally.created + 1),
  );
  return Math.min(0.99, Math.max(0, Math.round((1 - left) * 100) / 100));
}
