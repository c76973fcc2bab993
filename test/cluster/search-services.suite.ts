import { afterEach, describe, expect, it } from 'vitest';
import {
  assistant,
  call,
  chatSettings,
  embeddingSettings,
  type ProfileApi,
  type Server,
} from '../support/harness.js';
import { startModel, startServer, stopServers } from '../support/harness.js';
import { startProxy } from './search-proxy.fixtures.js';
import {
  countDocuments,
  elasticsearch,
  indexNames,
  searchSettings,
  wipe,
} from './search.fixtures.js';

afterEach(stopServers);

const QUICK = { ANNALS_BACKOFF_SECONDS: '0.05', ANNALS_INDEX_CHECK_SECONDS: '0.3' };

async function metricsOf(server: Server) {
  return (await call<string>('GET', `${server.url}/metrics`)).body;
}

async function channelsFinding(profile: ProfileApi, query: string) {
  const { results } = await profile.recall(query, { explain: true });
  return Object.keys(results[0]?.explain?.channels ?? {});
}

describe('Annals on Elasticsearch', () => {
  it('starts, accepts and recalls while the server is down or paused, and then catches up', async () => {
    const proxy = await startProxy();
    proxy.state = 'down';
    const settings = searchSettings({
      ...QUICK,
      ELASTICSEARCH_URL: proxy.url,
      ANNALS_CHANNEL_TIMEOUT_SECONDS: '3',
    });
    // With a language model, the classifier and the query's analysis search too.
    const model = await startModel();
    const server = await startServer({
      ...settings,
      ...embeddingSettings(model),
      ...chatSettings(model),
    });
    const profile = server.profile();
    const ingestion = await profile.ingest(['I adopted a greyhound.'], {
      wait: false,
      gather: false,
    });
    const fromTheStore = { results: [{ kind: 'memory' }], degraded: ['search'] };
    await expect.poll(() => profile.recall('greyhound')).toMatchObject(fromTheStore);
    expect(await profile.ok('GET', `ingestions/${ingestion.id}`)).toMatchObject({
      status: 'pending',
    });

    proxy.state = 'up';
    expect(await profile.ended(ingestion)).toMatchObject({ status: 'done' });
    expect(await countDocuments(settings.ANNALS_INDEX_PREFIX)).toBe(2);
    expect((await profile.recall('greyhound')).degraded).toBeUndefined();

    proxy.state = 'paused';
    expect(await profile.recall('greyhound')).toMatchObject(fromTheStore);
    expect(await call('POST', `${server.url}/v1/rebuild`)).toMatchObject({ status: 503 });

    const large = server.profile();
    const herons = Array.from({ length: 2500 }, (_, n) => assistant(`heron ${n}`));
    await large.ingest(herons, { wait: false });
    await large.ingest([assistant('egret')], { wait: false });
    await expect
      .poll(() => large.recall('heron egret', { thinkingLevel: 'low', limit: 1 }))
      .toMatchObject({
        results: [{ content: expect.stringContaining('egret') }],
        degraded: ['older', 'search'],
      });
  });

  it('rebuilds on request, heals a wiped server, and replaces the index for a new model', async () => {
    const model = await startModel();
    const settings = searchSettings(QUICK);
    const { ANNALS_INDEX_PREFIX: prefix } = settings;
    let server = await startServer({ ...settings, ...embeddingSettings(model) });
    const profile = server.profile();
    await profile.ingest(['I live in Turin.', 'I adopted a greyhound.']);
    await profile.ingest(['I moved to Basel.']);
    const answers = async () =>
      (await profile.recall('Where do I live?')).results.map(({ id }) => id);
    const [before, documents] = [await answers(), await countDocuments(prefix)];

    const first = await indexNames(prefix);
    expect(await profile.ok('POST', 'rebuild')).toMatchObject({ profiles: 1 });
    expect([await indexNames(prefix), await answers()]).toEqual([first, before]);
    expect((await call('POST', `${server.url}/v1/rebuild`)).body).toMatchObject({ profiles: 1 });
    expect(await indexNames(prefix)).toEqual([expect.not.stringContaining(first[0]!)]);
    expect([await countDocuments(prefix), await answers()]).toEqual([documents, before]);

    await wipe(prefix);
    expect(await answers()).toEqual(before);
    await expect.poll(() => countDocuments(prefix)).toBe(documents);
    await expect.poll(() => server.output).toContain('The search index differed from the store');
    await expect.poll(() => metricsOf(server)).toMatch(/^annals_index_drift_documents 0$/m);

    const [old] = await indexNames(prefix);
    model.embeddingScript = ({ text }) => (text.includes('adopted') ? { status: 503 } : undefined);
    server = await server.restart(embeddingSettings(model, 'other'));
    expect(await channelsFinding(profile.on(server), 'greyhound')).toEqual(['memoryText']);
    model.embeddingScript = undefined;
    await expect.poll(() => indexNames(prefix)).toEqual([expect.not.stringContaining(old!)]);
    expect(await channelsFinding(profile.on(server), 'greyhound')).toContain('vector');
    const mapping = JSON.stringify(
      await elasticsearch.indices.getFieldMapping({ index: prefix, fields: 'vectors.*' }),
    );
    expect(mapping.match(/dense_vector/g)).toHaveLength(1);
  });
});
