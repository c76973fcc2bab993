import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { Key, openLog, type Sql } from '#log';
import { readSettings } from '#settings';
import { call } from './api.js';
import { administer, recordsOf } from './kafka.js';
import type { Environment } from './stores.js';

/** All that a stopped Annals holds, as text by where it lies. */
export async function everythingHeld(settings: Environment) {
  const { ANNALS_DATA_DIR: folder = '', KAFKA_BROKERS, ELASTICSEARCH_URL } = settings;
  const log = await openLog(readSettings(settings));
  const master = new Key(
    settings.ANNALS_MASTER_KEY ?? readFileSync(join(folder, 'master.key'), 'utf8').trim(),
  );
  const held = await log.database.shared((sql) => tablesOf(sql, master)).finally(() => log.close());
  const ledger = join(folder, 'erasures.jsonl');
  if (existsSync(ledger)) held.ledger = readFileSync(ledger, 'utf8');
  if (KAFKA_BROKERS) Object.assign(held, await topicsOf(settings.ANNALS_TOPIC_PREFIX!));
  if (ELASTICSEARCH_URL) {
    const documents = await indexedIn(ELASTICSEARCH_URL, settings.ANNALS_INDEX_PREFIX!);
    held.index = JSON.stringify(documents);
    // Its words are hashed, so a document that the store lacks is a trace whatever it seems to hold.
    held.strays = JSON.stringify(
      documents.filter(({ id }) => !held['table documents']!.includes(id)),
    );
  }
  return held;
}

/** From the catalogue, and decrypted with every key that still exists. */
async function tablesOf(sql: Sql, master: Key) {
  const Row = z.record(z.string(), z.unknown());
  const owners = await sql.rows(
    z.object({ id: z.string(), wrapped_key: z.instanceof(Buffer) }),
    'select id, wrapped_key from profiles union all select id, wrapped_key from namespaces',
  );
  const keys = new Map(owners.map(({ id, wrapped_key }) => [id, master.unwrap(wrapped_key, id)]));
  const readable = (table: string, row: Record<string, unknown>) =>
    Object.entries(row).map(([column, value]) => {
      if (!(value instanceof Buffer) || column === 'wrapped_key') return JSON.stringify(value);
      if (column === 'sealed_name')
        return keys.get(String(row.id))!.open(value, `name of ${row.id}`).toString();
      if (table !== 'vault') throw new Error(`Teach this test to read ${table}.${column}.`);
      const key = keys.get(String(row.profile_id));
      if (!key) throw new Error('A vault row has outlived its key.');
      return key.open(value, `vault row ${row.profile_id}/${row.id}`).toString();
    });

  const held: Record<string, string> = {};
  for (const { tablename } of await sql.rows(
    Row,
    "select tablename from pg_tables where schemaname = 'public'",
  )) {
    const rows = await sql.rows(Row, `select * from ${tablename}`);
    held[`table ${tablename}`] = rows.flatMap((row) => readable(String(tablename), row)).join('\n');
  }
  return held;
}

async function topicsOf(prefix: string) {
  const topics = await administer((admin) => admin.listTopics());
  // The inbound topic is its producers', and lasts as long as they set.
  const own = topics.filter(
    (topic) => topic.startsWith(prefix) && topic !== `${prefix}.conversations`,
  );
  return Object.fromEntries(
    await Promise.all(
      own.map(async (topic) => [`topic ${topic}`, JSON.stringify(await recordsOf(topic))]),
    ),
  );
}

async function indexedIn(url: string, prefix: string): Promise<{ id: string }[]> {
  await call('POST', `${url}/${prefix}.*/_refresh`);
  const query = { terms: { kind: ['message', 'memory'] } };
  const { body } = await call('POST', `${url}/${prefix}.*/_search`, { query, size: 10_000 });
  return body.hits.hits.map(({ _id, _source }: { _id: string; _source: object }) => ({
    ..._source,
    id: _id.split(':')[1],
  }));
}

export function placesOf(marker: string, held: Record<string, string>) {
  return Object.keys(held).filter((place) =>
    held[place]!.toLowerCase().includes(marker.toLowerCase()),
  );
}
