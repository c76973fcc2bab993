import { setTimeout } from 'node:timers/promises';
import { request } from 'undici';
import type { z } from 'zod';
import { Problem } from '#contracts';
import { jsonIn } from '#wire';
import { EvalError } from '../eval-error.js';

const ATTEMPTS: number = 5;
const MAX_WAIT_SECONDS: number = 60;
const GRACE_MS: number = 5000;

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
  /** A write that was cut off could land after the erasure of its profile, so it may finish. */
  private readonly afterGrace = new AbortController();

  constructor(
    readonly address: Address,
    private readonly signal?: AbortSignal,
    private readonly onWait?: (seconds: number) => void,
  ) {
    signal?.addEventListener('abort', () => {
      void setTimeout(GRACE_MS, undefined, { ref: false }).then(() => {
        this.afterGrace.abort();
      });
    });
  }

  async call<Body>(
    method: 'GET' | 'POST' | 'DELETE',
    path: string,
    schema: z.ZodType<Body>,
    body?: object,
  ): Promise<{ body: Body; milliseconds: number }> {
    const sent = body && JSON.stringify(body);
    for (let attempt = 1; ; attempt++) {
      this.signal?.throwIfAborted();
      const startedAt = performance.now();
      const { status, text, retryAfterSeconds } = await this.send(method, path, sent);
      const milliseconds = performance.now() - startedAt;
      if (retryAfterSeconds > 0 && attempt < ATTEMPTS) {
        const seconds = Math.min(retryAfterSeconds, MAX_WAIT_SECONDS);
        this.onWait?.(seconds);
        await setTimeout(seconds * 1000, undefined, { signal: this.signal });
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
        signal: this.afterGrace.signal,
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
