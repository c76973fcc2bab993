import pLimit, { type LimitFunction } from 'p-limit';
import type { Usage } from '#contracts';
import { unlessAborted } from '../deadline.js';
import { ModelError } from '../model-error.js';
import { Endpoint, type EndpointOptions } from '../provider/endpoint.js';
import { ProviderFailure } from '../provider/provider-failure.js';
import { addUsage, NO_USAGE } from '../usage.js';
import { chatRequest } from './chat-request.js';
import { contentOf, usageOf } from './completion.js';
import {
  afterFailure,
  afterGarbledReply,
  type Dialect,
  type DialectOptions,
  firstDialect,
} from './dialect.js';
import { parseReply } from './parse-reply.js';
import type { Prompt } from './prompt.js';

/** One HTTP request. `outcome` is `ok` or a ModelError's kind; `prompt` is the prompt's version. */
export interface ModelCall {
  readonly model: string;
  readonly prompt: string;
  readonly outcome: string;
  readonly seconds: number;
  readonly inputTokens: number;
  readonly outputTokens: number;
}

export interface ChatModelOptions extends EndpointOptions, DialectOptions {
  readonly model: string;
  /** Requests at once for ingestion, and as many again for callers who are waiting. */
  readonly concurrency: number;
  readonly onCall?: (call: ModelCall) => void;
}

export interface Answered<Reply> {
  readonly reply: Reply;
  readonly usage: Usage;
}

type Attempt<Reply> = Answered<Reply> | { error: ModelError; next?: Dialect; usage: Usage };

/** A language model behind any OpenAI-compatible Chat Completions endpoint. */
export class ChatModel {
  readonly name: string;
  readonly #options: ChatModelOptions;
  readonly #endpoint: Endpoint;
  readonly #background: LimitFunction;
  readonly #interactive: LimitFunction;
  #dialect: Dialect;

  constructor(options: ChatModelOptions) {
    this.name = options.model;
    this.#options = options;
    this.#endpoint = new Endpoint(options);
    this.#background = pLimit(options.concurrency);
    this.#interactive = pLimit(options.concurrency);
    this.#dialect = firstDialect(options);
  }

  /** A valid reply, or a ModelError. It never sends one request twice: retries are the caller's. */
  ask<Reply>(prompt: Prompt<Reply>, input: string, signal?: AbortSignal): Promise<Answered<Reply>> {
    const lane = prompt.interactive ? this.#interactive : this.#background;
    return unlessAborted(
      lane(() => this.#negotiate(prompt, input, signal)),
      signal,
    );
  }

  async #negotiate<Reply>(
    prompt: Prompt<Reply>,
    input: string,
    signal?: AbortSignal,
  ): Promise<Answered<Reply>> {
    let usage = NO_USAGE;
    let dialect = this.#dialect;
    for (;;) {
      const started = performance.now();
      const attempt = await this.#attempt(prompt, input, dialect, signal);
      usage = addUsage(usage, attempt.usage);
      this.#options.onCall?.({
        model: this.name,
        prompt: prompt.version,
        outcome: 'error' in attempt ? attempt.error.kind : 'ok',
        seconds: (performance.now() - started) / 1000,
        inputTokens: attempt.usage.inputTokens,
        outputTokens: attempt.usage.outputTokens,
      });
      if ('reply' in attempt) {
        // The room for a reply can depend on the input's size, so it is not carried over.
        this.#dialect = {
          ...dialect,
          maxOutputTokens: this.#options.maxOutputTokens,
          proven: true,
        };
        return { reply: attempt.reply, usage };
      }
      if (!attempt.next) throw attempt.error.withUsage(usage);
      dialect = attempt.next;
    }
  }

  async #attempt<Reply>(
    prompt: Prompt<Reply>,
    input: string,
    dialect: Dialect,
    signal?: AbortSignal,
  ): Promise<Attempt<Reply>> {
    const request = chatRequest(this.name, prompt, input, dialect);
    let body: unknown;
    try {
      body = await this.#endpoint.send(
        (client, bounded) => client.chat.completions.create(request, { signal: bounded }),
        signal,
      );
      const content = contentOf(body, (text) => this.#endpoint.redact(text));
      return { reply: parseReply(content, prompt.reply), usage: usageOf(body) };
    } catch (error) {
      const usage = usageOf(body);
      if (error instanceof ProviderFailure) {
        const next = afterFailure(dialect, error, this.#options);
        return { error: error.toModelError(), next, usage };
      }
      if (!(error instanceof ModelError)) throw error;
      if (error.kind !== 'unparseable') return { error, usage };
      return { error, next: afterGarbledReply(dialect, this.#options), usage };
    }
  }
}
