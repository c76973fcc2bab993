import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { createServer, type ServerResponse } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { z } from 'zod';

export type Handler = (file: string, response: ServerResponse) => unknown;

/** A hub with the one model `acme/tiny`, and an empty cache. */
export async function startScriptedHub(handle: Handler) {
  const asked: string[] = [];
  const server = createServer((request, response) => {
    asked.push(request.url!.replace('/acme/tiny/resolve/main/', ''));
    handle(asked.at(-1)!, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const hubUrl = `http://127.0.0.1:${z.object({ port: z.number() }).parse(server.address()).port}`;
  const cacheDirectory = await mkdtemp(join(tmpdir(), 'annals-models-'));
  onTestFinished(async () => {
    server.close().closeAllConnections();
    await rm(cacheDirectory, { recursive: true });
  });
  return { asked, hubUrl, cacheDirectory };
}
