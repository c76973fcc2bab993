import { type ClientRequest, request as http } from 'node:http';
import { request as https } from 'node:https';
import { text } from 'node:stream/consumers';
import { Health } from '#contracts';
import { CommandError, type Connection, type Request, type Response } from './client.js';

const PROBE_MS: number = 3000;

/** Not `fetch`, which gives up on a reply after five minutes: a rebuild may take longer. */
export function overHttp(url: string, signal?: AbortSignal): Connection {
  const unreachable = (error: unknown): CommandError => {
    const code = error instanceof Error && 'code' in error ? String(error.code) : 'no reply';
    return new CommandError(
      `Cannot reach Annals at ${new URL(url).origin} (${code}). Start it, or check ANNALS_URL.`,
    );
  };
  async function* bodyOf(
    response: AsyncIterable<Uint8Array>,
    request: ClientRequest,
  ): AsyncGenerator<Uint8Array> {
    try {
      yield* response;
    } catch (error) {
      throw unreachable(error);
    } finally {
      // A refusal may come while a file is still on its way.
      if (!request.writableEnded) request.destroy();
    }
  }
  const send = ({ method, path, headers, body }: Request): Promise<Response> =>
    new Promise((resolve, reject) => {
      const open = url.startsWith('https:') ? https : http;
      const request = open(
        url.replace(/\/$/, '') + path,
        { method, headers, signal },
        (response) => {
          resolve({ status: response.statusCode ?? 0, body: bodyOf(response, request) });
        },
      ).on('error', (error) => {
        reject(unreachable(error));
      });
      if (typeof body === 'object')
        body.on('error', (error) => request.destroy(error)).pipe(request);
      else request.end(body);
    });
  return { send, close: () => Promise.resolve() };
}

export async function isAnnalsAt(url: string): Promise<boolean> {
  try {
    const probe = overHttp(url, AbortSignal.timeout(PROBE_MS));
    const reply = await probe.send({
      method: 'GET',
      path: '/healthz',
      headers: {},
      body: undefined,
    });
    return Health.safeParse(JSON.parse(await text(reply.body))).success;
  } catch {
    return false;
  }
}
