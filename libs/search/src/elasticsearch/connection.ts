import { setMaxListeners } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import type { Client } from '@elastic/elasticsearch';
import type { Settings } from '#settings';
import type { Logger } from '#telemetry';
import { SearchError } from '../port.js';
import { failureOf, OutageError } from './failure.js';

const REQUEST_TIMEOUT_MS = 30_000;
const PROBE_TIMEOUT_MS = 2000;
const PROBE_REST_MS = 500;

type Request<Reply> = (client: Client, options: { signal: AbortSignal }) => Promise<Reply>;

/** The way to the server. While that is known to be down, requests fail at once. */
export class Connection {
  readonly #settings: Settings;
  readonly #logger: Logger;
  readonly #closing = new AbortController();
  #client: Promise<Client> | null = null;
  #outage: OutageError | null = null;

  constructor(settings: Settings, logger: Logger) {
    this.#settings = settings;
    this.#logger = logger;
    setMaxListeners(0, this.#closing.signal);
  }

  /** Loads the client library, so that a deadline need not count that. */
  async load(): Promise<Client> {
    if (this.#closing.signal.aborted) throw new SearchError('The search index is closed.');
    return (this.#client ??= openClient(this.#settings));
  }

  async send<Reply>(
    request: Request<Reply>,
    timeoutMs: number = REQUEST_TIMEOUT_MS,
  ): Promise<Reply> {
    if (this.#outage) throw this.#outage;
    try {
      return await this.#attempt(request, timeoutMs);
    } catch (error) {
      if (error instanceof OutageError) void this.#sitOut(error);
      throw error;
    }
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await (await this.#client)?.close();
  }

  /** The timeout covers connecting, every retry and reading the reply. */
  async #attempt<Reply>(request: Request<Reply>, timeoutMs: number): Promise<Reply> {
    const client = await this.load();
    const ending = new AbortController();
    const end = (): void => {
      ending.abort();
    };
    const ended = new Promise<never>((_, reject) => {
      ending.signal.addEventListener('abort', () => {
        reject(new Error('no answer in time'));
      });
    });
    const timer = globalThis.setTimeout(end, timeoutMs);
    this.#closing.signal.addEventListener('abort', end);
    try {
      return await Promise.race([ended, request(client, { signal: ending.signal })]);
    } catch (error) {
      throw failureOf(error);
    } finally {
      clearTimeout(timer);
      this.#closing.signal.removeEventListener('abort', end);
    }
  }

  async #sitOut(outage: OutageError): Promise<void> {
    const { signal } = this.#closing;
    if (this.#outage || signal.aborted) return;
    this.#outage = outage;
    this.#logger.warn({ reason: outage.message }, 'Elasticsearch is unavailable');
    while (!(await this.#answers())) {
      const isOpen = await setTimeout(PROBE_REST_MS, true, { ref: false, signal }).catch(
        () => false,
      );
      if (!isOpen) return;
    }
    this.#outage = null;
    this.#logger.info({}, 'Elasticsearch is back');
  }

  async #answers(): Promise<boolean> {
    const name = this.#settings.ANNALS_INDEX_PREFIX;
    const probe: Request<boolean> = (client, options) =>
      client.indices.existsAlias({ name }, options);
    return this.#attempt(probe, PROBE_TIMEOUT_MS).then(
      () => true,
      (error: unknown) => !(error instanceof OutageError),
    );
  }
}

async function openClient(settings: Settings): Promise<Client> {
  const { Client } = await import('@elastic/elasticsearch');
  const {
    ELASTICSEARCH_URL: nodes = [],
    ELASTICSEARCH_API_KEY: apiKey,
    ELASTICSEARCH_USERNAME: username,
    ELASTICSEARCH_PASSWORD: password = '',
    ELASTICSEARCH_CA_FILE: ca,
  } = settings;
  return new Client({
    nodes,
    ...(username !== undefined && { auth: { username, password } }),
    ...(apiKey !== undefined && { auth: { apiKey } }),
    ...(ca !== undefined && { tls: { ca } }),
    // Once for each other node, or for a kept connection that the server has just closed.
    maxRetries: Math.max(1, nodes.length - 1),
  });
}
