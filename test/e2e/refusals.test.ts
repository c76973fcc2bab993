import { request } from 'node:http';
import { beforeAll, describe, expect, it } from 'vitest';
import {
  call,
  embeddingSettings,
  emptyStore,
  Server,
  startModel,
  startServer,
  user,
} from '../support/harness.js';

let server: Server;
beforeAll(async () => {
  server = await startServer(embeddingSettings(await startModel()));
});

const many = (count: number) => Array.from({ length: count }, (_, n) => n);
const hello = [user('I keep bees.')];

describe('bad input', () => {
  it.each([
    ['an unknown field', 'ingest', { messages: hello, sesionId: 's' }, 400, 'sesionId'],
    ['no messages', 'ingest', {}, 400, 'messages'],
    [
      'a message with no role',
      'ingest',
      { messages: [...hello, { content: 'x' }] },
      400,
      'messages[1]',
    ],
    [
      'a bad time',
      'ingest',
      { messages: [user('x', { timestamp: 'soon' })] },
      400,
      'messages[0].timestamp',
    ],
    [
      'an impossible date',
      'ingest',
      { messages: hello, timestamp: '2023-02-30' },
      400,
      'timestamp',
    ],
    [
      'NUL in an id',
      'ingest',
      { messages: [user('x', { id: 'a\u0000b' })] },
      400,
      'messages[0].id',
    ],
    [
      'a lone surrogate in a name',
      'ingest',
      { messages: hello, sessionId: 'cut \ud83d' },
      400,
      'sessionId',
    ],
    [
      'nested metadata',
      'ingest',
      { messages: hello, metadata: { a: { b: 1 } } },
      400,
      'metadata.a',
    ],
    ['broken JSON', 'ingest', '{"messages": [', 400, 'not valid JSON'],
    [
      'a long name',
      'ingest',
      { messages: hello, sessionId: 's'.repeat(257) },
      400,
      'ANNALS_MAX_NAME_CHARACTERS',
    ],
    [
      'too many messages',
      'ingest',
      { messages: many(5001).map(() => user('x')) },
      413,
      'ANNALS_MAX_MESSAGES',
    ],
    [
      'a huge message',
      'ingest',
      { messages: [user('é'.repeat(600_000))] },
      413,
      'ANNALS_MAX_MESSAGE_BYTES',
    ],
    ['deep JSON', 'ingest', `{"messages":${'['.repeat(100_000)}`, 400, 'ANNALS_MAX_JSON_DEPTH'],
    [
      'many keys',
      'remember',
      { content: 'x', metadata: { ...many(33) } },
      400,
      'ANNALS_MAX_METADATA_KEYS',
    ],
    [
      'large metadata',
      'remember',
      { content: 'x', metadata: { a: 'x'.repeat(9000) } },
      400,
      'ANNALS_MAX_METADATA_BYTES',
    ],
    [
      'one huge item among others',
      'adopt',
      { items: ['x', 'é'.repeat(600_000)].map((content, id) => ({ id: `${id}`, content })) },
      413,
      'items[1].content',
    ],
    ['nothing to remember', 'remember', { content: ' \u0000' }, 400, 'content'],
    [
      'a misspelt filter',
      'recall',
      { query: 'x', filter: { speeker: 'a' } },
      400,
      'filter.speeker',
    ],
    [
      'an empty filter value',
      'recall',
      { query: 'x', filter: { sessionId: '' } },
      400,
      'filter.sessionId',
    ],
    [
      'a filter on __proto__',
      'recall',
      '{"query":"x","filter":{"metadata":{"__proto__":"a"}}}',
      400,
      '__proto__',
    ],
    ['a long query', 'recall', { query: 'x'.repeat(9000) }, 400, 'ANNALS_MAX_QUERY_BYTES'],
    ['a large page', 'memories?limit=1001', undefined, 400, 'ANNALS_MAX_PAGE_ITEMS'],
    ['a made-up cursor', 'events?cursor=abc', undefined, 400, 'cursor'],
    ['an unknown parameter', 'memories?typ=fact', undefined, 400, 'typ'],
    ['an unknown memory', 'memories/nothing', undefined, 404, 'memory'],
    ['an unknown route', 'nothing', undefined, 404, '/docs'],
  ])('refuses %s, names the cause and stores nothing', async (_, route, body, status, cause) => {
    const profile = server.profile();
    const reply = await profile.call(body === undefined ? 'GET' : 'POST', route, body);
    expect(reply.headers.get('content-type')).toContain('application/problem+json');
    expect(reply).toMatchObject({
      status,
      body: { status, detail: expect.stringContaining(cause) },
    });
    expect((await profile.ok('GET', '')).id).toBeNull();
  });

  it('refuses an unknown namespace, an empty profile name and a body that is not JSON', async () => {
    const url = `${server.url}/v1/namespaces`;
    expect((await call('GET', `${url}/other/profiles/p/memories`)).status).toBe(404);
    expect((await call('GET', `${url}/default/profiles//memories`)).status).toBe(400);
    expect((await call('GET', `${url}/default/profiles/%ff/memories`)).status).toBe(400);
    expect(
      (
        await call('POST', `${url}/default/profiles/p/recall`, 'query=x', {
          'content-type': 'text/plain',
        })
      ).status,
    ).toBe(415);
  });

  it('refuses a request that is too large before it has been sent', async () => {
    const headers = { 'content-type': 'application/json', 'content-length': String(2 ** 25) };
    expect(await statusWith('POST', '/v1/namespaces/default/profiles/p/ingest', headers)).toBe(413);
  });
});

function statusWith(method: string, path: string, headers: Record<string, string>) {
  return new Promise((resolve, reject) => {
    const sent = request(server.url + path, { method, headers }, ({ statusCode }) => {
      resolve(statusCode);
      sent.destroy();
    });
    sent.on('error', reject).flushHeaders();
  });
}

describe('what Annals says of itself', () => {
  it('describes every route in OpenAPI, from the schemas', async () => {
    const { body: api } = await call('GET', `${server.url}/openapi.json`);
    const profile = '/v1/namespaces/{namespace}/profiles/{profile}';
    const recall = api.paths[`${profile}/recall`].post;
    expect(recall.parameters.map(({ name }: { name: string }) => name).sort()).toEqual([
      'namespace',
      'profile',
    ]);
    expect(JSON.stringify(recall.requestBody)).toContain('thinkingLevel');
    expect(Object.keys(api.components.schemas)).toEqual(
      expect.arrayContaining(['Memory', 'Ingestion', 'Problem']),
    );
    expect((await call('GET', `${server.url}/docs`)).body).toContain('swagger-ui');
  });

  it('keeps names and text out of its metrics and its log', async () => {
    await server.profile('quillwort').ingest(['My boat is called Quillwort.']);
    const metrics = await server.metrics();
    expect(metrics).toContain('annals_events_total{type="memory.created"} 1');
    expect(metrics + server.output).not.toMatch(/quillwort/i);
  });
});

describe('access', () => {
  it('refuses foreign Host and Origin headers while there is no key', async () => {
    expect(await statusWith('GET', '/healthz', { host: 'rebound.example' })).toBe(403);
    expect(await statusWith('GET', '/healthz', { origin: 'https://page.example' })).toBe(403);
    expect(await statusWith('GET', '/healthz', { origin: 'null' })).toBe(403);
    expect(
      await statusWith('GET', '/healthz', {
        host: 'localhost:7411',
        origin: 'http://localhost:3000',
      }),
    ).toBe(200);
  });

  it('will not start on another address without a key', async () => {
    await expect(
      Server.start({ ...(await emptyStore()), ANNALS_HOST: 'annals.invalid' }),
    ).rejects.toThrow(/ANNALS_ADMIN_KEY/);
  });

  it('asks for the key on every route but the probes and the description', async () => {
    server = await server.restart({ ANNALS_ADMIN_KEY: 'open-sesame' });
    const { body: api } = await call('GET', `${server.url}/openapi.json`);
    const routes = Object.entries<object>(api.paths).filter(
      ([path]) => !/livez|healthz|readyz/.test(path),
    );
    expect(routes.length).toBeGreaterThan(10);
    for (const [path, methods] of routes) {
      for (const method of Object.keys(methods)) {
        const send = (headers = {}) =>
          call(
            method.toUpperCase(),
            server.url + path.replace(/\{\w+\}/g, 'default'),
            undefined,
            headers,
          );
        expect((await send()).status).toBe(401);
        expect((await send({ authorization: 'Bearer open-sesam' })).status).toBe(401);
        expect((await send({ authorization: 'Bearer open-sesame' })).status).not.toBe(401);
      }
    }
    expect(await statusWith('GET', '/healthz', { host: 'annals.example' })).toBe(200);
  });
});
