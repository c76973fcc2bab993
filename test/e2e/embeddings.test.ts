import { once } from 'node:events';
import { createReadStream, existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { afterEach, describe, expect, it, onTestFinished } from 'vitest';
import { z } from 'zod';
import { LocalEmbedder } from '#models';
import { readSettings } from '#settings';
import {
  call,
  embeddingSettings,
  type ProfileApi,
  startModel,
  startServer,
  stopServers,
  temporaryFolder,
} from '../support/harness.js';

afterEach(stopServers);

const MODEL = 'Xenova/all-MiniLM-L6-v2';

async function isFoundByVector(profile: ProfileApi, query: string) {
  const { results } = await profile.recall(query, { explain: true });
  return results[0]?.explain?.channels.vector !== undefined;
}

/** Serves the real model from this machine's cache, once `isUp` is set. */
async function startHub() {
  const { ANNALS_MODEL_DIR: cacheDirectory, HF_ENDPOINT: hubUrl } = readSettings({
    ...process.env,
    DATABASE_URL: '',
  });
  const embedder = new LocalEmbedder({ model: MODEL, cacheDirectory, hubUrl, workers: 1 });
  await embedder.settled().finally(() => embedder.close());

  const hub = { isUp: false, url: '' };
  const server = createServer(({ url = '' }, response) => {
    const file = join(cacheDirectory, MODEL, url.split('/resolve/main/')[1] ?? 'nothing');
    if (hub.isUp && existsSync(file)) createReadStream(file).pipe(response);
    else response.writeHead(hub.isUp ? 404 : 503).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return Object.assign(hub, {
    url: `http://127.0.0.1:${z.object({ port: z.number() }).parse(server.address()).port}`,
  });
}

describe('the embedding model', () => {
  it('is done without when it cannot be downloaded, and caught up with when it can', async () => {
    const hub = await startHub();
    const server = await startServer({
      HF_ENDPOINT: hub.url,
      ANNALS_MODEL_DIR: temporaryFolder(),
      ANNALS_RERANK_MODEL: 'acme/absent',
    });
    await expect.poll(() => server.output).toContain('Annals works without it');
    const profile = server.profile();
    expect(await profile.ingest(['I adopted a greyhound.'])).toMatchObject({
      status: 'done',
      memories: { created: 1 },
    });
    expect(await profile.recall('greyhound')).toMatchObject({
      results: [{ kind: 'memory' }],
      degraded: expect.arrayContaining(['vector']),
    });
    expect((await call('GET', `${server.url}/readyz`)).body).toMatchObject({
      status: 'degraded',
      embedding: { status: 'unavailable' },
      reranking: {
        model: 'acme/absent',
        status: 'unavailable',
        reason: expect.stringContaining('503'),
      },
    });

    hub.isUp = true;
    await expect.poll(() => isFoundByVector(profile, 'Do I have a dog?')).toBe(true);
    expect((await profile.recall('dog')).degraded).toBeUndefined();
  });

  it('can change in width or in name, and all is embedded again while text recall goes on', async () => {
    const model = await startModel();
    model.embeddingWidth = 8;
    let server = await startServer(embeddingSettings(model));
    await server.profile('p').ingest(['I adopted a greyhound.']);

    for (const [name, width] of [
      ['words', 12],
      ['other', 12],
    ] as const) {
      model.embeddingWidth = width;
      model.embeddingScript = ({ text }) =>
        text.includes('adopted') ? { status: 503 } : undefined;
      server = await server.restart(embeddingSettings(model, name));
      const profile = server.profile('p');
      expect(await profile.current('greyhound')).toHaveLength(1);
      expect(await isFoundByVector(profile, 'greyhound')).toBe(false);
      model.embeddingScript = undefined;
      await expect.poll(() => isFoundByVector(profile, 'greyhound')).toBe(true);
    }
  });

  it('loses no fact by refusing its text', async () => {
    const model = await startModel();
    model.embeddingScript = ({ text }) =>
      text.includes('stamps') ? { status: 400, error: 'Not allowed' } : undefined;
    const profile = (await startServer(embeddingSettings(model))).profile();
    expect(await profile.ingest(['I collect stamps.', 'I keep bees.'])).toMatchObject({
      status: 'done',
      memories: { created: 2 },
    });
    expect((await profile.current('stamps'))[0]).toContain('stamps');
    expect(await isFoundByVector(profile, 'bees')).toBe(true);
  });
});
