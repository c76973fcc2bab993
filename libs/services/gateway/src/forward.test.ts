import 'reflect-metadata';
import { once } from 'node:events';
import { createServer, type IncomingMessage, request, type RequestListener } from 'node:http';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { z } from 'zod';
import { observe } from '#runtime';
import { readSettings } from '#settings';
import { createGateway } from './index.js';

const P = '/v1/namespaces/n/profiles/p';

let serve: RequestListener;
const service = createServer((incoming, reply) => {
  if ('annals-preflight' in incoming.headers) reply.writeHead(204).end();
  else serve(incoming, reply);
});
let gateway: Awaited<ReturnType<typeof createGateway>>;
let url: string;

beforeAll(async () => {
  await once(service.listen(0, '127.0.0.1'), 'listening');
  const { port } = z.object({ port: z.number() }).parse(service.address());
  const settings = readSettings({
    ANNALS_ADMIN_KEY: 'admin',
    ANNALS_INGEST_URL: `http://127.0.0.1:${port}`,
    ANNALS_MAX_REQUEST_BYTES: '100',
  });
  gateway = await createGateway(await observe('gateway', settings));
  await gateway.listen(0, '127.0.0.1');
  url = await gateway.getUrl();
});
afterAll(async () => {
  gateway.getHttpServer().closeAllConnections();
  await gateway.close();
  service.close();
});

function begin(method: string, route: string, key = 'admin') {
  const headers = {
    authorization: `Bearer ${key}`,
    ...(method === 'POST' && { 'content-type': 'application/x-ndjson' }),
  };
  const sent = request(`${url}${P}/${route}`, { method, headers });
  return { sent, reply: new Promise<IncomingMessage>((resolve) => sent.on('response', resolve)) };
}

describe('the gateway', () => {
  it('passes an import on as it comes, past the size of any other request', async () => {
    const { sent, reply } = begin('POST', 'import');
    serve = (incoming, answer) => {
      let bytes = 0;
      incoming.once('data', () => sent.end('b'.repeat(2 ** 20)));
      incoming
        .on('data', ({ length }) => (bytes += length))
        .on('end', () => answer.end(String(bytes)));
    };
    sent.write('a');
    expect(await text(await reply)).toBe(String(2 ** 20 + 1));
  });

  it('passes on a refusal that comes in mid-import, and lets its sender finish', async () => {
    const { sent, reply } = begin('POST', 'import');
    serve = (_incoming, answer) => answer.writeHead(413).end('Too much');
    sent.write('a');
    expect([(await reply).statusCode, await text(await reply)]).toEqual([413, 'Too much']);
    await once(sent.end(Buffer.alloc(2 ** 24)), 'finish');
  });

  it('passes an export back as it comes', async () => {
    const { sent, reply } = begin('GET', 'export');
    let finish = () => {};
    serve = (_incoming, answer) => {
      answer.setHeader('content-disposition', 'attachment').write('first');
      finish = () => answer.end('last');
    };
    sent.end();
    const lines = await reply;
    expect(lines.headers['content-disposition']).toBe('attachment');
    finish();
    expect(await text(lines)).toBe('firstlast');
  });

  it('marks each token but the admin key, so that a service with no key of its own refuses it', async () => {
    serve = ({ headers }, answer) => answer.end(String('annals-unchecked' in headers));
    const isMarked = async (key: string) => {
      const { sent, reply } = begin('GET', 'consent', key);
      sent.end();
      return text(await reply);
    };
    expect([await isMarked('admin'), await isMarked('other')]).toEqual(['false', 'true']);
  });
});
