import { z } from 'zod';
import {
  MemoryId,
  type MemoryStatus,
  type MessageId,
  type Page,
  Quarantine,
  SupersededReason,
} from '#contracts';
import { foldChains, groupBy, type MemorySpan, versionChainOf } from '#domain';
import { BigNumber } from '#log';
import { type Criteria, Tags } from '../tags.js';
import { Assertions } from './assertions.js';
import { Erased } from './erased.js';
import { type PageRequest, type Tables, toPage } from './table.js';

const MemoryRow = z.object({
  id: MemoryId,
  version: z.number(),
  valid_from: BigNumber,
  valid_to: BigNumber.nullable(),
  superseded_by: MemoryId.nullable(),
  reason: SupersededReason.nullable(),
  quarantine: Quarantine.nullable(),
  conflicts_with: z.array(MemoryId),
});

/** A conflict stands while the more trusted of its two memories does. */
const CONFLICTS: string = `case
  when valid_to is null then array(
    select id from memories lesser
    where lesser.superseded_by = memories.id and lesser.reason = 'outranked' order by version)
  when reason = 'outranked' then array(
    select id from memories greater where greater.id = memories.superseded_by and greater.valid_to is null)
  else '{}' end`;

export interface MemoryListing extends PageRequest, Criteria {
  readonly status: MemoryStatus | 'all';
  readonly asOf: number | null;
  readonly conflicting?: boolean | undefined;
  readonly now: number;
}

export class Memories {
  private readonly assertions: Assertions;

  constructor(private readonly tables: Tables) {
    this.assertions = new Assertions(tables);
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
    return (
      (await this.select('id = (select memory_id from assertions where id = $1)', [current]))[0] ??
      null
    );
  }

  async citing(messageId: MessageId): Promise<MemorySpan[]> {
    return this.select('id = any(array(select memory_id from assertions where message_id = $1))', [
      messageId,
    ]);
  }

  async history(id: MemoryId): Promise<MemorySpan[]> {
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
    return foldChains(related.filter(({ recordedAt }) => recordedAt <= time));
  }

  /** The most recently recorded first. */
  async page(listing: MemoryListing): Promise<Page<MemorySpan>> {
    const values: unknown[] = [];
    const bind = (value: unknown): string => `$${values.push(value)}`;
    const groups = new Tags(this.tables.key).groupsFor(listing);
    const conditions = [
      hasStatus(listing.status, () => bind(listing.now)),
      ...groups.map((group) => `tags && ${bind(group)}::uuid[]`),
      ...(listing.asOf === null ? [] : [heldAt(bind(listing.asOf))]),
      ...(listing.conflicting === undefined
        ? []
        : [`(cardinality(${CONFLICTS}) > 0) = ${bind(listing.conflicting)}`]),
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

  private async select(
    condition: string,
    values: unknown[],
  ): Promise<(MemorySpan & { version: number })[]> {
    const rows = await this.tables.sql.rows(
      MemoryRow,
      `select id, version, valid_from, valid_to, superseded_by, reason, quarantine,
         ${CONFLICTS} as conflicts_with
       from memories where ${condition}`,
      values,
    );
    const said = groupBy(
      await this.assertions.ofMemories(rows.map(({ id }) => id)),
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
      return {
        id,
        version,
        assertions,
        reason,
        quarantine,
        conflictsWith: row.conflicts_with,
        ...validity,
      };
    });
  }
}

function hasStatus(status: MemoryStatus | 'all', now: () => string): string {
  switch (status) {
    case 'all':
      return 'true';
    case 'active':
      return `quarantine is null and valid_to is null and (expires_at is null or expires_at > ${now()})`;
    case 'expired':
      return `quarantine is null and valid_to is null and expires_at <= ${now()}`;
    case 'superseded':
      return 'valid_to is not null';
    case 'quarantined':
      return 'quarantine is not null';
    default:
      return 'false';
  }
}

function heldAt(time: string): string {
  return `quarantine is null and valid_from <= ${time} and coalesce(least(valid_to, expires_at) > ${time}, true)`;
}
