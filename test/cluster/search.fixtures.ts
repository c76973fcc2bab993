import { randomUUID } from 'node:crypto';
import { Client } from '@elastic/elasticsearch';
import { afterAll } from 'vitest';
import { z } from 'zod';
import { openSearchIndex, type SearchIndex } from '#search';
import { readSettings } from '#settings';
import { createLogger, Metrics } from '#telemetry';

export const SERVER_URL = z
  .url('TEST_ELASTICSEARCH_URL must name a server')
  .parse(process.env.TEST_ELASTICSEARCH_URL);
export const elasticsearch = new Client({ node: SERVER_URL });

const prefixes: string[] = [];
const opened: SearchIndex[] = [];

afterAll(async () => {
  await Promise.all(opened.map((index) => index.close()));
  for (const prefix of prefixes) await wipe(prefix);
  await elasticsearch.close();
});

/** For an index of its own, which is removed when the test file ends. */
export function searchSettings(changes: Record<string, string> = {}) {
  const prefix = `test-${randomUUID()}`;
  prefixes.push(prefix);
  return {
    ELASTICSEARCH_URL: SERVER_URL,
    ANNALS_INDEX_PREFIX: prefix,
    ANNALS_INDEX_SHARDS: '1',
    ...changes,
  };
}

export function openIndex(environment: Record<string, string>, metrics = new Metrics()) {
  const index = openSearchIndex({
    settings: readSettings(environment),
    logger: createLogger('silent'),
    metrics,
  });
  opened.push(index);
  return index;
}

export async function indexNames(prefix: string) {
  return Object.keys(await elasticsearch.indices.getAlias({ index: `${prefix}.index.*` }));
}

export async function wipe(prefix: string) {
  for (const index of await indexNames(prefix))
    await elasticsearch.indices.delete({ index, ignore_unavailable: true });
}

/** What the server holds with content, whether or not a search would return it. */
export async function countDocuments(index: string) {
  await elasticsearch.indices.refresh({ index });
  return (await elasticsearch.count({ index, query: { exists: { field: 'length' } } })).count;
}
