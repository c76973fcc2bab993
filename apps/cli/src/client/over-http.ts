import { request as http, type IncomingMessage } from 'node:http';
import { request as https } from 'node:https';
import { text } from 'node:stream/consumers';
import { Health } from '#contracts';
import { CommandError, type Connection, type Request } from './client.js';

const PROBE_MS: number = 3000;

/** Not `fetch`, which gives up on a reply after five minutes: a rebuild may take longer. */
export function overHttp(url: string, signal?: AbortSignal): Connection {
  const send = async ({
    method,
    path,
    headers,
    body,
  }: Request): Promise<{ status: number; text: string }> => {
    try {
      const response = await new Promise<IncomingMessage>((resolve, reject) => {
        const request = url.startsWith('https:') ? https : http;
        request(url.replace(/\/$/, '') + path, { method, headers, signal }, resolve)
          .on('error', reject)
          .end(body);
      });
      return { status: response.statusCode ?? 0, text: await text(response) };
    } catch (error) {
      const code = error instanceof Error && 'code' in error ? String(error.code) : 'no reply';
      throw new CommandError(
        `Cannot reach Annals at ${new URL(url).origin} (${code}). Start it, or check ANNALS_URL.`,
      );
    }
  };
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
    return Health.safeParse(JSON.parse(reply.text)).success;
  } catch {
    return false;
  }
}
