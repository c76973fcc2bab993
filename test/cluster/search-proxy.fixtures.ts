import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { z } from 'zod';
import { SERVER_URL } from './search.fixtures.js';

export interface Seen {
  method: string;
  path: string;
  headers: IncomingHttpHeaders;
  body: string;
}

export interface Answer {
  status: number;
  body: string;
}

type Script = (request: Seen, forward: () => Promise<Answer>) => Promise<Answer>;

export const refusal = (status: number, type: string): Answer => ({
  status,
  body: JSON.stringify({ error: { type, reason: 'planted' }, status }),
});

/** Stands before the real server, so that a test can watch it, stop it or change its replies. */
export async function startProxy() {
  const proxy: {
    url: string;
    state: 'up' | 'down' | 'paused';
    seen: Seen[];
    script: Script | null;
  } = {
    url: '',
    state: 'up',
    seen: [],
    script: null,
  };
  const server = createServer(async (request, response) => {
    if (proxy.state === 'down') return void request.socket.destroy();
    if (proxy.state === 'paused') return;
    try {
      const { method = 'GET', url: path = '', headers } = request;
      const seen = { method, path, headers, body: await text(request) };
      proxy.seen.push(seen);
      const { status, body } = await (proxy.script?.(seen, () => forward(seen)) ?? forward(seen));
      response.writeHead(status, {
        'content-type': 'application/json',
        'x-elastic-product': 'Elasticsearch',
      });
      response.end(body);
    } catch {
      request.socket.destroy();
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.close().closeAllConnections();
  });
  proxy.url = `http://127.0.0.1:${z.object({ port: z.number() }).parse(server.address()).port}`;
  return proxy;
}

async function forward({ method, path, headers, body }: Seen): Promise<Answer> {
  const type = headers['content-type']?.includes('ndjson') ? 'x-ndjson' : 'json';
  const reply = await fetch(new URL(path, SERVER_URL), {
    method,
    headers: { 'content-type': `application/${type}` },
    body: body === '' ? null : body,
  });
  return { status: reply.status, body: await reply.text() };
}
