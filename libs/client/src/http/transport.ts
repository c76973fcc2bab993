import type { Bounds } from '#wire';
import { AnnalsError, ConnectionError } from '../errors.js';
import { isObject } from '../json.js';
import { readProblem } from './replies.js';
import { waitAfter } from './retry.js';
import { sleep, within } from './time.js';
import { baseOf } from './url.js';

/** The server's own waits end after a minute. */
const TIMEOUT_MS: number = 90_000;
const SERVER_LIMITS: Bounds = { messages: 5000, bytes: 16 * 2 ** 20 };

/** Every call takes these beside its own fields. */
export interface CallOptions {
  /** Ends the call, its retries included, with the signal's reason. */
  readonly signal?: AbortSignal | undefined;
  /** For each attempt: 90,000 by default. */
  readonly timeoutMs?: number | undefined;
  /** Attempts after the first: 2 by default. */
  readonly retries?: number | undefined;
}

export interface TransportOptions extends Omit<CallOptions, 'signal'> {
  /** By default ANNALS_URL, or else http://127.0.0.1:7411. */
  readonly url?: string | undefined;
  /** An API key, the admin key or an OIDC token. By default ANNALS_API_KEY. */
  readonly apiKey?: string | undefined;
  /** What one request may hold, if the server's limits are not the defaults. */
  readonly limits?: Partial<Bounds> | undefined;
  readonly fetch?: typeof fetch | undefined;
}

export interface Request extends CallOptions {
  readonly method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  readonly path: string;
  /** Whether carrying it out twice comes to the same as once. */
  readonly isRepeatable: boolean;
  readonly content?: {
    readonly type: string;
    readonly body: string | Blob | ReadableStream<Uint8Array>;
  };
}

export class Transport {
  readonly limits: Bounds;
  private readonly base: string;
  /** Truly private, so that logging a client does not print its key. */
  readonly #options: TransportOptions;

  constructor(options: TransportOptions) {
    const { url = setting('ANNALS_URL'), apiKey = setting('ANNALS_API_KEY') } = options;
    // `fetch` would quote the key in its error.
    if (/[^ -~]/.test(apiKey?.trim() ?? ''))
      throw new AnnalsError('The apiKey (ANNALS_API_KEY) holds a character that no key has.');
    this.base = baseOf(url ?? 'http://127.0.0.1:7411');
    this.limits = { ...SERVER_LIMITS, ...options.limits };
    this.#options = { ...options, apiKey: apiKey?.trim() };
  }

  async send<Reply>(
    request: Request,
    read: (response: Response) => Promise<Reply>,
  ): Promise<Reply> {
    const { timeoutMs = this.#options.timeoutMs ?? TIMEOUT_MS, signal, content } = request;
    const { retries = this.#options.retries ?? 2 } = request;
    if (!(timeoutMs > 0 && retries >= 0))
      throw new AnnalsError('timeoutMs must be a number above 0, and retries 0 or more.');
    for (let attempt = 0; ; attempt++) {
      try {
        return await within(timeoutMs, signal, (either) => this.attempt(request, read, either));
      } catch (error) {
        const isSpent = attempt >= retries || content?.body instanceof ReadableStream;
        const wait = isSpent ? null : waitAfter(error, attempt, request.isRepeatable);
        if (wait === null) throw error;
        await sleep(wait, signal);
      }
    }
  }

  private async attempt<Reply>(
    { method, path, content }: Request,
    read: (response: Response) => Promise<Reply>,
    signal: AbortSignal,
  ): Promise<Reply> {
    const { apiKey, fetch: send = fetch } = this.#options;
    const headers = {
      ...(content && { 'content-type': content.type }),
      ...(apiKey && { authorization: `Bearer ${apiKey}` }),
    };
    try {
      // Annals never redirects, and a POST that followed one would turn into a GET.
      const init = { method, headers, signal, redirect: 'manual', duplex: 'half' } as const;
      const response = await send(this.base + path, { ...init, body: content?.body });
      if (!response.ok) throw await readProblem(response);
      return await read(response);
    } catch (error) {
      signal.throwIfAborted();
      if (error instanceof AnnalsError) throw error;
      const { code } = isObject(error) && isObject(error.cause) ? error.cause : {};
      const known = typeof code === 'string' ? code : undefined;
      throw new ConnectionError(
        `Cannot reach Annals at ${this.base} (${known ?? 'no reply'}). Start it, or check ANNALS_URL.`,
        known,
        { cause: error },
      );
    }
  }
}

/** Browsers and some edge runtimes have no `process`. */
function setting(name: string): string | undefined {
  const value = typeof process === 'undefined' ? undefined : process.env[name];
  return value === '' ? undefined : value;
}
