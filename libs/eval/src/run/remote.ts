import { setTimeout } from 'node:timers/promises';
import { request } from 'undici';
import type { z } from 'zod';
import { Problem } from '#contracts';
import { EvalError } from '../eval-error.js';

const ATTEMPTS: number = 5;
const MAX_WAIT_SECONDS: number = 60;

export interface Address {
  readonly url: string;
  readonly key?: string | undefined;
  readonly namespace?: string | undefined;
}

interface Reply {
  readonly status: number;
  readonly text: string;
  readonly retryAfterSeconds: number;
}

/** Annals over HTTP. It waits out a rate limit, and times only the request that was answered. */
export class Remote {
  constructor(
    readonly address: Address,
    readonly signal?: AbortSignal,
  ) {}

  async call<Body>(
    method: 'GET' | 'POST' | 'DELETE',
    path: string,
    schema: z.ZodType<Body>,
    body?: object,
  ): Promise<{ body: Body; milliseconds: number }> {
    const sent = body && JSON.stringify(body);
    for (let attempt = 1; ; attempt++) {
      const startedAt = performance.now();
      const { status, text, retryAfterSeconds } = await this.send(method, path, sent);
      const milliseconds = performance.now() - startedAt;
      if (retryAfterSeconds > 0 && attempt < ATTEMPTS) {
        const wait = Math.min(retryAfterSeconds, MAX_WAIT_SECONDS) * 1000;
        await setTimeout(wait, undefined, { signal: this.signal });
        continue;
      }
      const json = jsonIn(text);
      const parsed = schema.safeParse(json);
      if (status < 300 && parsed.success) return { body: parsed.data, milliseconds };
      const detail = Problem.safeParse(json).data?.detail;
      if (detail === undefined)
        throw new EvalError(`The server's reply (${status}) is not Annals'.`);
      throw new EvalError(status === 401 ? `${detail} The command sends ANNALS_API_KEY.` : detail);
    }
  }

  private async send(method: string, path: string, body: string | undefined): Promise<Reply> {
    const { url, key } = this.address;
    const headers = {
      ...(body !== undefined && { 'content-type': 'application/json' }),
      ...(key !== undefined && { authorization: `Bearer ${key}` }),
    };
    try {
      const reply = await request(url.replace(/\/$/, '') + path, {
        method,
        headers,
        body,
        signal: this.signal,
      });
      const retryAfterSeconds = Number(reply.headers['retry-after'] ?? 0);
      return { status: reply.statusCode, text: await reply.body.text(), retryAfterSeconds };
    } catch (error) {
      this.signal?.throwIfAborted();
      const code = error instanceof Error && 'code' in error ? String(error.code) : 'no reply';
      throw new EvalError(`Cannot reach Annals at ${new URL(url).origin} (${code}).`);
    }
  }
}

function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
