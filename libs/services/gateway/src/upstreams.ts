import { Readable } from 'node:stream';
import type { OnApplicationShutdown } from '@nestjs/common';
import { Agent, type Dispatcher } from 'undici';
import { Refusal } from '#http';
import type { Observer } from '#runtime';
import { currentTrace } from '#telemetry';
import { type Service, UPSTREAM_SETTINGS } from './owner-of.js';

/** The request never left, so another replica may have it whatever it does. */
const NOT_SENT: RegExp =
  /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E(HOST|NET)UNREACH|UND_ERR_CONNECT_TIMEOUT)$/;
const CONNECT_MS: number = 3000;
/** A Kubernetes Service picks a pod for each connection, so they are not kept for long. */
const KEEP_ALIVE_MS: number = 10_000;

export type Request = Pick<Dispatcher.RequestOptions, 'method' | 'path' | 'body' | 'signal'> & {
  readonly headers?: Readonly<Record<string, string | undefined>>;
};

/** The services behind the gateway. Their replicas take turns. */
export class Upstreams implements OnApplicationShutdown {
  // A caller may wait for an ingestion or a rebuild, and the caller's leaving ends the wait.
  private readonly agent = new Agent({
    connectTimeout: CONNECT_MS,
    keepAliveMaxTimeout: KEEP_ALIVE_MS,
    headersTimeout: 0,
  });
  private readonly turns: Record<Service, number> = { ingest: 0, retriever: 0, projector: 0 };

  constructor(private readonly observer: Observer) {}

  async send(service: Service, request: Request): Promise<Dispatcher.ResponseData> {
    const replicas = this.observer.settings[UPSTREAM_SETTINGS[service]] ?? [];
    const first = this.turns[service]++ % replicas.length;
    const headers = { ...request.headers, traceparent: currentTrace() ?? undefined };
    for (const url of [...replicas.slice(first), ...replicas.slice(0, first)]) {
      try {
        const body = request.body instanceof Readable ? lent(request.body) : request.body;
        return await this.agent.request({ ...request, origin: new URL(url).origin, headers, body });
      } catch (error) {
        this.observer.logger.debug({ upstream: service, error }, 'A service did not answer');
        const isUnsent =
          error instanceof Error && 'code' in error && NOT_SENT.test(String(error.code));
        if (!isUnsent && request.method !== 'GET') break;
      }
    }
    throw new Refusal(
      503,
      `The ${service} service does not answer. It is safe to send this again.`,
    );
  }

  async onApplicationShutdown(): Promise<void> {
    await this.agent.destroy();
  }
}

/**
 * undici destroys a body that it fails to send, and the caller's connection would go with it. This one
 * is untouched until there is a connection, and is drained if the service answers before its end.
 */
function lent(body: Readable): Readable {
  async function* chunks(): AsyncGenerator {
    try {
      yield* body.iterator({ destroyOnReturn: false });
    } finally {
      body.resume();
    }
  }
  return Readable.from(chunks(), { objectMode: false });
}
