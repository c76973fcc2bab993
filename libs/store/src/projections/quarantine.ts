import { z } from 'zod';
import { AssertionContent, MessageId, Quarantine, type RecordedEvent } from '#contracts';
import { foldChains, gistOf, recordedAssertion } from '#domain';
import { lookUpOf } from '../tables/assertions.js';
import type { Tables } from '../tables/table.js';
import { Tags } from '../tags.js';

/**
 * A quarantined memory has rows, so that it can be listed and erased, but no document. Approval
 * takes the rows away, and the event that follows it files the assertion like any other.
 */
export async function projectQuarantine(
  tables: Tables,
  events: readonly RecordedEvent[],
): Promise<void> {
  const held = events.filter((event) => event.type === 'memory.quarantined');
  const approved = events.filter((event) => event.type === 'memory.approved');
  if (held.length === 0 && approved.length === 0) return;
  const messageIds = [...(await hold(tables, held)), ...(await release(tables, approved))];
  await tables.sql.run(
    `with marked as (
       update messages set withheld = (
         select coalesce(jsonb_agg(quarantine - 'source' - 'sign' order by memories.version), '[]')
         from assertions join memories using (id) where message_id = messages.id and quarantined)
       where id = any($1))
     update documents set changed = greatest(changed, $2) where id = any($1)`,
    [messageIds, Math.max(held.at(-1)?.version ?? 0, approved.at(-1)?.version ?? 0)],
  );
}

async function hold(
  { sql, vault, key }: Tables,
  events: readonly RecordedEvent<'memory.quarantined'>[],
): Promise<MessageId[]> {
  await vault.load(events.map(({ data }) => data.assertionId));
  const held = events.map(({ data, ...recorded }) => ({
    ...recordedAssertion(
      data.assertionId,
      vault.read(AssertionContent, data.assertionId),
      recorded,
    ),
    quarantine: Quarantine.parse(data),
  }));
  await sql.insert(
    'assertions',
    held.map((assertion) => ({
      id: assertion.id,
      memory_id: assertion.id,
      message_id: assertion.said.sources[0].messageId,
      ...lookUpOf(key, assertion),
      quarantined: true,
      version: assertion.sequence,
      recorded_at: assertion.recordedAt,
    })),
  );
  const tags = new Tags(key);
  await sql.insert(
    'memories',
    held.flatMap((assertion) =>
      foldChains([assertion]).map((span) => ({
        id: span.id,
        version: assertion.sequence,
        valid_from: span.validFrom,
        expires_at: assertion.said.expiresAt,
        tags: tags.ofMemory(gistOf(span)),
        quarantine: assertion.quarantine,
      })),
    ),
  );
  return held.map(({ said }) => said.sources[0].messageId);
}

async function release(
  { sql }: Tables,
  events: readonly RecordedEvent<'memory.approved'>[],
): Promise<MessageId[]> {
  if (events.length === 0) return [];
  const rows = await sql.rows(
    z.object({ id: MessageId }),
    `with gone as (delete from memories where id = any($1))
     delete from assertions where id = any($1) returning message_id as id`,
    [events.map(({ data }) => data.assertionId)],
  );
  return rows.map(({ id }) => id);
}
