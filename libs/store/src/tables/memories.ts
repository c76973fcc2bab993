import { z } from 'zod';
import {
  MemoryId,
  type MemoryType,
  type MessageId,
  type Page,
  Quarantine,
  SupersededReason,
} from '#contracts';
import { foldChains, groupBy, type MemorySpan, MemoryStanding, versionChainOf } from '#domain';
import { BigNumber } from '#log';
import { type Criteria, Tags } from '../tags.js';
import { Assertions } from './assertions.js';
import { Erased } from './erased.js';
import { Links } from './links.js';
import { ACTIVE, conditionsOf, CONFLICTS, LIVE, type MemoryListing } from './memory-conditions.js';
import { type Tables, toPage } from './table.js';

const MemoryRow = z.object({
  id: MemoryId,
  version: z.number(),
  valid_from: BigNumber,
  valid_to: BigNumber.nullable(),
  superseded_by: MemoryId.nullable(),
  reason: SupersededReason.nullable(),
  quarantine: Quarantine.nullable(),
  conflicts_with: z.array(MemoryId),
  standing: MemoryStanding.nullable(),
});

export class Memories {
  private readonly assertions: Assertions;

  constructor(private readonly tables: Tables) {
    this.assertions = new Assertions(tables);
  }

  private get tags(): Tags {
    return new Tags(this.tables.key);
  }

  async load(ids: readonly MemoryId[]): Promise<MemorySpan[]> {
    return ids.length === 0 ? [] : this.select('id = any($1)', [ids]);
  }

  /** Those memories, then the others among the `limit` latest active ones. */
  async withLatest(ids: readonly MemoryId[], limit: number, now: number): Promise<MemorySpan[]> {
    const { items: latest } = await this.page({ status: 'active', asOf: null, now, limit });
    return [...(await this.load(ids)), ...latest.filter(({ id }) => !ids.includes(id))];
  }

  /** Also by an id that a memory had before a backfill joined it to another, or an erasure. */
  async find(id: MemoryId): Promise<MemorySpan | null> {
    const current = await new Erased(this.tables).successorOf(id);
    const found = await this.select('id = (select memory_id from assertions where id = $1)', [
      current,
    ]);
    return (await new Links(this.tables).attach(found))[0] ?? null;
  }

  async citing(messageId: MessageId): Promise<MemorySpan[]> {
    return new Links(this.tables).attach(await this.citingAny([messageId]));
  }

  async citingAny(messageIds: readonly MessageId[]): Promise<MemorySpan[]> {
    if (messageIds.length === 0) return [];
    return this.select(
      'id = any(array(select memory_id from assertions where message_id = any($1)))',
      [messageIds],
    );
  }

  /** The active memories of a type that come first: events by their time, and the rest by importance. */
  async leading(type: MemoryType, criteria: Criteria, limit: number): Promise<MemorySpan[]> {
    const groups = [[this.tags.of('type', type)], ...this.tags.groupsFor(criteria)];
    const tagged = groups.map((_, at) => `and tags && $${at + 2}::uuid[]`).join(' ');
    const order = type === 'event' ? 'valid_from' : 'importance';
    return this.select(
      `${ACTIVE} ${tagged} order by ${order} desc nulls last, version desc limit $1`,
      [limit, ...groups],
    );
  }

  /** Across topics too, where a consolidation has made one memory give way to another. */
  async history(id: MemoryId): Promise<MemorySpan[]> {
    const found = new Map<MemoryId, MemorySpan>();
    const wanted = [id];
    let chains = 0;
    for (const next of wanted) {
      if (found.has(next)) continue;
      const chain = await this.chainOf(next);
      chains++;
      for (const span of chain) found.set(span.id, span);
      const yielded = await this.select('yielded_to = any($1)', [chain.map((span) => span.id)]);
      wanted.push(
        ...yielded.map((span) => span.id),
        ...chain.flatMap(({ standing }) => standing?.yields?.to ?? []),
      );
    }
    const spans = await new Links(this.tables).attach([...found.values()]);
    const endOf = ({ validTo }: MemorySpan): number => validTo ?? Number.MAX_SAFE_INTEGER;
    return chains > 1
      ? spans.sort((a, b) => endOf(a) - endOf(b) || a.validFrom - b.validFrom)
      : spans;
  }

  /** Those of a chain's latest `limit` assertions, quarantined or not. */
  async latestOf(chain: string, limit: number): Promise<MemorySpan[]> {
    return this.select(
      'id = any(array(select memory_id from assertions where chain = $1 order by version desc limit $2))',
      [this.tables.key.hash('chain', chain), limit],
    );
  }

  /** The open tasks, the latest first. */
  async tasks(limit: number): Promise<MemorySpan[]> {
    return this.select(`${LIVE} and type = 'task' order by version desc limit $1`, [limit]);
  }

  /** The latest few that have given way to each of these by their topic's fold. */
  async supersededBy(ids: readonly MemoryId[], each: number): Promise<MemorySpan[]> {
    if (ids.length === 0) return [];
    return this.select(
      `id = any(array(select unnest(array(
       select id from memories where superseded_by = successor order by version desc limit $2))
     from unnest($1::uuid[]) as successor))`,
      [ids, each],
    );
  }

  private async chainOf(id: MemoryId): Promise<MemorySpan[]> {
    const assertion = await this.assertions.withId(await new Erased(this.tables).successorOf(id));
    if (!assertion) return [];
    const chain = versionChainOf(
      assertion.memoryId,
      foldChains(await this.assertions.relatedTo([assertion])),
    );
    // A quarantined memory is in no chain, and only the table knows of conflicts.
    const ids = chain.length > 0 ? chain.map((span) => span.id) : [assertion.memoryId];
    return (await this.load(ids)).sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id));
  }

  /** The topics of some memories and messages, folded from what had been recorded by `time`. */
  async knownAt(
    time: number,
    memoryIds: readonly MemoryId[],
    messageIds: readonly MessageId[],
  ): Promise<MemorySpan[]> {
    const related = await this.assertions.relatedTo([
      ...(await this.assertions.ofMemories(memoryIds)),
      ...(await this.assertions.ofMessages(messageIds)),
    ]);
    const spans = foldChains(related.filter(({ recordedAt }) => recordedAt <= time));
    // What is forgotten is so for every time, and only the table knows of it.
    const rows = await this.tables.sql.rows(
      z.object({ id: MemoryId, standing: MemoryStanding }),
      `select assertions.id, standing from assertions join memories on memories.id = memory_id
   where assertions.id = any($1) and standing is not null`,
      [spans.map(({ id }) => id)],
    );
    const standings = new Map(rows.map(({ id, standing }) => [id, standing]));
    return spans.map((span) => {
      const standing = standings.get(span.id);
      const yields =
        standing?.yields && standing.yields.recordedAt <= time ? standing.yields : null;
      return standing ? withStanding(span, { ...standing, yields }) : span;
    });
  }

  /** The most recently recorded first. */
  async page(listing: MemoryListing): Promise<Page<MemorySpan>> {
    const values: unknown[] = [];
    const bind = (value: unknown): string => `$${values.push(value)}`;
    const conditions = [
      ...conditionsOf(listing, this.tags, bind),
      ...(listing.cursor === undefined ? [] : [`version < ${bind(listing.cursor)}`]),
    ];
    const memories = await this.select(
      `${conditions.join(' and ')} order by version desc limit ${bind(listing.limit + 1)}`,
      values,
    );
    return toPage(
      memories,
      listing,
      ({ version }) => version,
      (memory) => memory,
    );
  }

  /** Those of `ids` that the listing admits, in the order given. Its cursor is a place among them. */
  async pageAmong(ids: readonly MemoryId[], listing: MemoryListing): Promise<Page<MemorySpan>> {
    const values: unknown[] = [ids.slice(Number(listing.cursor ?? 0))];
    const bind = (value: unknown): string => `$${values.push(value)}`;
    const conditions = ['id = any($1)', ...conditionsOf(listing, this.tags, bind)];
    const memories = await this.select(
      `${conditions.join(' and ')} order by array_position($1, id) limit ${bind(listing.limit + 1)}`,
      values,
    );
    return toPage(
      memories,
      listing,
      ({ id }) => ids.indexOf(id) + 1,
      (memory) => memory,
    );
  }

  private async select(
    condition: string,
    values: unknown[],
  ): Promise<(MemorySpan & { version: number })[]> {
    const rows = await this.tables.sql.rows(
      MemoryRow,
      `select id, version, valid_from, valid_to, superseded_by, reason, quarantine, standing, ${CONFLICTS} as conflicts_with
       from memories where ${condition}`,
      values,
    );
    const said = groupBy(
      await this.assertions.ofMemories(
        rows.flatMap(({ id, standing }) => [id, ...(standing?.absorbed ?? [])]),
      ),
      ({ memoryId }) => memoryId,
    );
    return rows.map(({ id, version, reason, quarantine, ...row }) => {
      const assertions = said.get(id);
      if (!assertions) throw new Error(`Memory ${id} has no assertion. Run annals rebuild.`);
      const validity = {
        validFrom: row.valid_from,
        validTo: row.valid_to,
        supersededBy: row.superseded_by,
      };
      const span = {
        id,
        version,
        assertions,
        reason,
        quarantine,
        conflictsWith: row.conflicts_with,
        ...validity,
      };
      if (!row.standing) return span;
      const absorbed = row.standing.absorbed.flatMap((duplicate) => said.get(duplicate) ?? []);
      return withStanding({ ...span, absorbed }, row.standing);
    });
  }
}

function withStanding<Span extends MemorySpan>(span: Span, standing: MemoryStanding): Span {
  const { yields } = standing;
  return {
    ...span,
    standing,
    ...(yields && { validTo: yields.at, supersededBy: yields.to, reason: yields.reason }),
  };
}
