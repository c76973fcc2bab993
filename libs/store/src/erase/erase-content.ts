import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import {
  ErasureId,
  type ErasureScope,
  type Event,
  IngestionId,
  MemoryId,
  Tombstone,
} from '#contracts';
import { groupBy } from '#domain';
import type { ProfileTransaction } from '../profile-view.js';
import { replay } from '../projections/project.js';
import { scrubFilings } from './borrowers.js';
import { reachOf } from './reach.js';
import { scrubScratchpads } from './scratchpads.js';
import type { Selection } from './select.js';

const IDS_AN_EVENT: number = 2000;

export interface Order {
  readonly scope: ErasureScope;
  readonly select: Selection;
  /** From the ledger: what is to stay out, though this store may never have held it. */
  readonly tombstones?: readonly Tombstone[];
}

interface Fates {
  readonly lost: MemoryId[];
  readonly kept: { id: MemoryId; formerId: MemoryId }[];
}

/**
 * Deletes messages and all that came of them, and makes the profile's tables again from what is
 * left, so they are what a replay gives by construction. Null if there was nothing to erase.
 */
export async function eraseContent(
  transaction: ProfileTransaction,
  order: Order,
): Promise<ErasureId | null> {
  const { sql, vault, stream } = transaction;
  const { messageIds, sessions, ids } = await reachOf(transaction, await order.select(transaction));
  const tombstones = [
    ...(order.tombstones ?? []),
    ...(await sql.rows(
      Tombstone,
      'select distinct key, fingerprint from messages where id = any($1)',
      [messageIds],
    )),
  ];
  if (ids.length === 0 && tombstones.length === 0) return null;
  const id = ErasureId.parse(randomUUID());
  const fates = await fatesOf(transaction, ids);
  const counts = {
    profiles: 0,
    sessions,
    messages: messageIds.length,
    memories: fates.lost.length,
  };

  await scrubFilings(transaction, messageIds, ids);
  await scrubScratchpads(transaction, messageIds);
  await transaction.append([
    ...(await cancellationsOf(transaction, messageIds)),
    ...eventsOf(id, ids, tombstones, fates),
  ]);
  await vault.delete(ids);
  await replay(transaction, stream);
  await sql.insert('erasures', [
    {
      id,
      namespace_id: transaction.namespaceId,
      profile_id: transaction.id,
      scope: order.scope,
      erased_at: new Date(transaction.now),
      counts,
    },
  ]);
  return id;
}

/** A memory lives on while any of its assertions does, under the id of the first of those. */
async function fatesOf({ sql }: ProfileTransaction, going: readonly string[]): Promise<Fates> {
  const rows = await sql.rows(
    z.object({ id: MemoryId, memoryId: MemoryId }),
    `select id, memory_id as "memoryId" from assertions
     where memory_id in (select memory_id from assertions where id = any($1)) order by version`,
    [going],
  );
  const isGoing = new Set(going);
  const fates: Fates = { lost: [], kept: [] };
  for (const [formerId, assertions] of groupBy(rows, ({ memoryId }) => memoryId)) {
    const heir = assertions.find(({ id }) => !isGoing.has(id));
    if (heir) fates.kept.push({ id: heir.id, formerId });
    else fates.lost.push(formerId);
  }
  return fates;
}

/** Parked work with nothing left to work on. */
async function cancellationsOf(
  { sql }: ProfileTransaction,
  messageIds: readonly string[],
): Promise<Event[]> {
  const rows = await sql.rows(
    z.object({ ingestionId: IngestionId }),
    `select ingestion_id as "ingestionId" from messages
     where ingestion_id in (select ingestion_id from work where not open and error_ids <> '{}')
     group by 1 having bool_and(id = any($1))`,
    [messageIds],
  );
  return rows.map((data) => ({ type: 'ingestion.cancelled', data }));
}

function eventsOf(
  erasureId: ErasureId,
  ids: readonly string[],
  tombstones: readonly Tombstone[],
  { lost, kept }: Fates,
): Event[] {
  const length = Math.ceil(Math.max(ids.length, tombstones.length) / IDS_AN_EVENT);
  return Array.from({ length }, (_, index): Event => {
    const part = <Item>(all: readonly Item[]): Item[] =>
      all.slice(index * IDS_AN_EVENT, (index + 1) * IDS_AN_EVENT);
    return {
      type: 'content.erased',
      data: {
        erasureId,
        ids: part(ids),
        tombstones: part(tombstones),
        memoryIds: part(lost),
        kept: part(kept),
      },
    };
  });
}
