import { IngestionId } from '#contracts';
import type { ProfileTransaction } from '#store';
import { inSpan } from '#telemetry';
import { acceptConversation } from '../accept-conversation.js';
import type { Inbound } from './read-record.js';

/** Stores one profile's records in order, but for those that it has. Returns how many were new. */
export async function acceptRecords(
  transaction: ProfileTransaction,
  records: readonly Inbound[],
): Promise<number> {
  const named = records.map((record) => ({ ...record, id: ingestionIdOf(record, transaction) }));
  const stored = await transaction.ingestions.load(named.map(({ id }) => id));
  const known = new Set(stored.map(({ id }) => id));
  for (const { id, conversation, delivery, trace } of named) {
    if (known.has(id)) continue;
    known.add(id);
    const attributes = {
      'messaging.system': 'kafka',
      'messaging.destination.name': delivery.topic,
      'messaging.destination.partition.id': String(delivery.partition),
      'messaging.kafka.offset': Number(delivery.offset),
    };
    await inSpan(`process ${delivery.topic}`, { causes: trace ? [trace] : [], attributes }, () =>
      acceptConversation(transaction, conversation, id),
    );
  }
  return known.size - stored.length;
}

/** A keyed hash as a version 8 UUID, so the ingestion itself is the proof that the record came. */
function ingestionIdOf({ identity }: Inbound, { key }: ProfileTransaction): IngestionId {
  const hash = key.hash('record', ...identity);
  return IngestionId.parse(`${hash.slice(0, 14)}8${hash.slice(15, 19)}8${hash.slice(20)}`);
}
