import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { z } from 'zod';
import {
  annals,
  call,
  embeddingSettings,
  emptyStore,
  run,
  Server,
  startCluster,
  startModel,
  user,
} from '../support/harness.js';
import { binary, conversationEvent, produce } from '../support/kafka.js';

interface Span {
  service: string;
  name: string;
  traceId: string;
  spanId: string;
  parentSpanId?: string;
}

const spans: Span[] = [];
const collector = createServer(async (request, response) => {
  for (const { resource, scopeSpans } of JSON.parse(await text(request)).resourceSpans) {
    const service = resource.attributes.find(({ key }: { key: string }) => key === 'service.name')
      .value.stringValue;
    for (const scope of scopeSpans)
      for (const span of scope.spans) spans.push({ service, ...span });
  }
  response.end('{}');
});
let cluster: Server;
let alone: Server;

beforeAll(async () => {
  await once(collector.listen(0, '127.0.0.1'), 'listening');
  const { port } = z.object({ port: z.number() }).parse(collector.address());
  const embedding = embeddingSettings(await startModel());
  cluster = await startCluster({
    ...embedding,
    OTEL_EXPORTER_OTLP_ENDPOINT: `http://127.0.0.1:${port}`,
    OTEL_BSP_SCHEDULE_DELAY: '200',
  });
  alone = await Server.start({ ...(await emptyStore()), ...embedding });
});
afterAll(() => void collector.close());

describe('the gateway', () => {
  it('describes the same API as one process does, and reaches every route of it', async () => {
    const { body: description } = await call('GET', `${cluster.url}/openapi.json`);
    expect(description).toEqual((await call('GET', `${alone.url}/openapi.json`)).body);
    for (const [path, operations] of Object.entries<object>(description.paths)) {
      // A profile may have the name of a route.
      const route = path
        .replace('{namespace}', 'default')
        .replace('{profile}', 'rebuild')
        .replaceAll(/{\w+}/g, 'recall');
      for (const method of Object.keys(operations).map((each) => each.toUpperCase())) {
        if (route === '/v1/replay' || route === '/metrics') continue;
        // The later tests need this namespace, and the refusal of another shows as well who answers.
        const isNeeded = method === 'DELETE' && route === '/v1/namespaces/default';
        const target = isNeeded ? '/v1/namespaces/absent' : route;
        const [here, there] = await Promise.all(
          [cluster, alone].map(({ url }) => call(method, url + target)),
        );
        expect([route, here!.status, here!.body.detail]).toEqual([
          route,
          there!.status,
          there!.body.detail,
        ]);
      }
    }
  });

  it('serves the documents page and the topics', async () => {
    expect((await call('GET', `${cluster.url}/docs/swagger-ui-init.js`)).body).toContain(
      '/openapi.json',
    );
    expect((await call('GET', `${cluster.url}/asyncapi.json`)).body.channels.memories.address).toBe(
      `${cluster.settings.ANNALS_TOPIC_PREFIX}.memories`,
    );
  });
});

describe('annals doctor', () => {
  it('finds a running cluster sound', async () => {
    const { code, stdout } = await annals(
      { ...cluster.settings, ANNALS_URL: cluster.url },
      'doctor',
    );
    for (const sound of ['the master key opens it', "of Annals' topics", 'the index is green'])
      expect(stdout).toContain(sound);
    expect(stdout).not.toMatch(/^(warning|failed)/m);
    expect(code).toBe(0);
  });
});

describe('one trace', () => {
  const STAGES = ['extractor', 'verifier', 'classifier', 'projector'].map(
    (name) => `annals-${name}`,
  );
  const traceparent = (traceId: string) => `00-${traceId}-${'1'.repeat(16)}-01`;
  const spansOf = (traceId: string) => spans.filter((span) => span.traceId === traceId);
  const reached = (traceId: string) =>
    spansOf(traceId).flatMap(({ service, name }) => [service, name]);

  it('runs from a request to the index, unbroken and with no personal text', async () => {
    const traceId = 'a'.repeat(32);
    const body = { messages: [user('My boat is called Quillwort.')], wait: true };
    await call('POST', `${cluster.url}/v1/namespaces/default/profiles/Quillwort/ingest`, body, {
      traceparent: traceparent(traceId),
    });
    await expect
      .poll(() => reached(traceId))
      .toEqual(
        expect.arrayContaining(['annals-gateway', 'annals-ingest', ...STAGES, 'embedder', 'bulk']),
      );
    const orphans = () =>
      spansOf(traceId).filter(
        ({ parentSpanId }) => !spans.some(({ spanId }) => spanId === parentSpanId),
      );
    await expect.poll(orphans).toMatchObject([{ service: 'annals-gateway' }]);
    await cluster.profile('Quillwort').recall('Quillwort');
    await expect
      .poll(() =>
        spans.some(
          ({ service, name }) => service === 'annals-retriever' && name.endsWith('/recall'),
        ),
      )
      .toBe(true);
    expect(JSON.stringify(spans)).not.toMatch(/quillwort/i);
  });

  it("carries on from a record's producer", async () => {
    const traceId = 'b'.repeat(32);
    await produce(`${cluster.settings.ANNALS_TOPIC_PREFIX}.conversations`, [
      binary(
        conversationEvent('traced', [user('I keep bees.')], { traceparent: traceparent(traceId) }),
      ),
    ]);
    await expect
      .poll(() => reached(traceId))
      .toEqual(expect.arrayContaining(['annals-ingest', ...STAGES]));
  });
});

describe('a service', () => {
  it('names the servers that it lacks, in a line of JSON', async () => {
    const { code, stderr } = await run(
      process.execPath,
      ['dist/apps/extractor/src/main.js'],
      await emptyStore(),
    );
    expect([code, JSON.parse(stderr)]).toMatchObject([
      1,
      { service: 'extractor', msg: expect.stringContaining('KAFKA_BROKERS') },
    ]);
  });

  it('is passed over by the gateway while it is away, and named when no replica is left', async () => {
    const dead = 'http://127.0.0.1:1';
    const gateway = await Server.start(
      {
        ANNALS_INGEST_URL: `${dead},${alone.url}`,
        ANNALS_RETRIEVER_URL: alone.url,
        ANNALS_PROJECTOR_URL: dead,
      },
      { command: [process.execPath, 'dist/apps/gateway/src/main.js'] },
    );
    for (const content of ['I keep bees.', 'I play the oboe.'])
      await gateway.profile('p').remember(content);
    const { status, headers, body } = await call('POST', `${gateway.url}/v1/rebuild`);
    expect([status, headers.get('retry-after'), body.detail]).toEqual([
      503,
      '1',
      expect.stringContaining('projector'),
    ]);
    expect((await call('GET', `${gateway.url}/healthz`)).body.status).toBe('degraded');
    expect(await gateway.stop()).toBe(0);
  });
});
