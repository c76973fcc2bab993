import OpenAI, { APIError } from 'openai';
import { withDeadline } from '../deadline.js';
import { describeError } from '../model-error.js';
import { ProviderFailure } from './provider-failure.js';

export interface EndpointOptions {
  readonly baseUrl?: string | undefined;
  readonly apiKey?: string | undefined;
  readonly timeoutMs: number;
}

const OPENAI_URL: string = 'https://api.openai.com/v1';

const SHORT_KEY: number = 8;

/** The SDK takes whatever is left out from the environment, and insists on a key. */
class ExplicitClient extends OpenAI {
  constructor({ baseUrl, apiKey, timeoutMs }: EndpointOptions) {
    super({
      baseURL: baseUrl || OPENAI_URL,
      apiKey: apiKey || 'none',
      adminAPIKey: null,
      organization: null,
      project: null,
      webhookSecret: null,
      logLevel: 'off',
      maxRetries: 0,
      timeout: timeoutMs,
    });
    // Set afterwards, which also drops the headers that the SDK has read from the environment.
    this._options.defaultHeaders = apiKey ? {} : { Authorization: null };
  }
}

/** An OpenAI-compatible server. What it returns is unknown until the caller has validated it. */
export class Endpoint {
  readonly #options: EndpointOptions;
  readonly #client: OpenAI;

  constructor(options: EndpointOptions) {
    this.#options = options;
    this.#client = new ExplicitClient(options);
  }

  /** Throws a ProviderFailure, or the signal's reason. */
  async send(
    request: (client: OpenAI, signal: AbortSignal) => Promise<unknown>,
    signal?: AbortSignal,
  ): Promise<unknown> {
    try {
      // The SDK's own timeout ends with the headers, and a body can stall too.
      return await withDeadline(this.#options.timeoutMs, signal, (bounded) =>
        request(this.#client, bounded),
      );
    } catch (error) {
      signal?.throwIfAborted();
      if (!(error instanceof APIError) || typeof error.status !== 'number') {
        throw new ProviderFailure(null, this.redact(describeError(error)));
      }
      const labels = [error.code, error.param].filter((label) => typeof label === 'string');
      const suffix = labels.length > 0 ? ` (${labels.join(', ')})` : '';
      throw new ProviderFailure(error.status, this.redact(error.message + suffix));
    }
  }

  /** Servers echo the key that they were given, and error text gets stored. */
  redact(text: string): string {
    const { apiKey } = this.#options;
    if (!apiKey) return text;
    if (apiKey.length >= SHORT_KEY) return text.replaceAll(apiKey, '[key]');
    // A placeholder such as "x" must not be cut out of "max_tokens".
    return text.replace(/[^\s"'`.,:;()]+/g, (word) => (word === apiKey ? '[key]' : word));
  }
}
