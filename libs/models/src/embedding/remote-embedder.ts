import pLimit, { type LimitFunction } from 'p-limit';
import { describeError, ModelError } from '../model-error.js';
import { Endpoint, type EndpointOptions } from '../provider/endpoint.js';
import { ProviderFailure } from '../provider/provider-failure.js';
import type { Embedder, EmbedOptions } from './embedder.js';
import { modelInput, PROBE_TEXT } from '../model-input.js';
import { readEmbeddings } from './embeddings-reply.js';
import { type ModelState, Readiness } from '../readiness.js';

export interface RemoteEmbedderOptions extends EndpointOptions {
  readonly model: string;
  readonly baseUrl: string;
  readonly onState?: (state: ModelState) => void;
}

const FIRST_BATCH_SIZE: number = 64;
const FIRST_MAX_CHARACTERS: number = 8_000;
const LEAST_CHARACTERS: number = 64;
const CONCURRENCY: number = 4;
/** How often a working server must fail on one text before the text is given up. */
const TRIES_PER_TEXT: number = 3;

/** An OpenAI-compatible `/embeddings` endpoint, whose limits are learned from its errors. */
export class RemoteEmbedder implements Embedder {
  readonly #name: string;
  readonly #endpoint: Endpoint;
  readonly #readiness: Readiness;
  readonly #limit: LimitFunction = pLimit(CONCURRENCY);
  #width: number | undefined;
  #batchSize: number = FIRST_BATCH_SIZE;
  #maxCharacters: number = FIRST_MAX_CHARACTERS;
  /** Failures that are known not to come from the size of a batch. */
  #otherFaults: number = 0;

  constructor(options: RemoteEmbedderOptions) {
    this.#name = options.model;
    this.#endpoint = new Endpoint(options);
    this.#readiness = new Readiness(
      'embedding model',
      async (closing) => {
        this.#width = await this.#probe(closing);
      },
      options.onState,
    );
  }

  get model(): string {
    return this.#width === undefined ? this.#name : `${this.#name}@${this.#width}`;
  }

  get state(): ModelState {
    return this.#readiness.state;
  }

  settled(): Promise<void> {
    return this.#readiness.settled();
  }

  async embed(texts: readonly string[], options: EmbedOptions = {}): Promise<Float32Array[]> {
    const { urgent = false, signal } = options;
    await this.#readiness.require(signal);
    const vectors: Float32Array[] = [];
    while (vectors.length < texts.length) {
      const next = (): Promise<Float32Array[]> =>
        this.#embedOrLose(texts.slice(vectors.length, vectors.length + this.#batchSize), signal);
      vectors.push(...(await (urgent ? next() : this.#limit(next))));
    }
    return vectors;
  }

  close(): Promise<void> {
    return this.#readiness.close();
  }

  async #embedOrLose(texts: readonly string[], signal?: AbortSignal): Promise<Float32Array[]> {
    await this.#readiness.require(signal);
    try {
      const vectors = await this.#embedBatch(texts, signal);
      const odd = vectors.find(({ length }) => length > 0 && length !== this.#width);
      if (odd) throw new Error(`vectors are now ${odd.length} wide, unlike ${this.model}`);
      return vectors;
    } catch (error) {
      signal?.throwIfAborted();
      this.#readiness.lose(error);
      throw new ModelError('unavailable', `No embedding model: ${describeError(error)}`);
    }
  }

  async #embedBatch(texts: readonly string[], signal?: AbortSignal): Promise<Float32Array[]> {
    if (texts.length === 1) return [await this.#embedOne(texts[0] ?? '', signal)];
    const half = Math.ceil(texts.length / 2);
    const faultsBefore = this.#otherFaults;
    try {
      return await this.#request(texts, this.#maxCharacters, signal);
    } catch (error) {
      await this.#blameInput(error, signal);
      if (error instanceof ProviderFailure && error.kind === 'unavailable') this.#otherFaults++;
    }
    const vectors = [
      ...(await this.#embedBatch(texts.slice(0, half), signal)),
      ...(await this.#embedBatch(texts.slice(half), signal)),
    ];
    // Servers word their limits in many ways. If nothing else was at fault, the count was.
    if (this.#otherFaults === faultsBefore) this.#batchSize = Math.min(this.#batchSize, half);
    return vectors;
  }

  async #embedOne(text: string, signal?: AbortSignal): Promise<Float32Array> {
    const whole = Math.min(text.length, this.#maxCharacters);
    let length = whole;
    let tooLarge = false;
    for (let tries = 0; tries < TRIES_PER_TEXT;) {
      try {
        const [vector = new Float32Array(0)] = await this.#request([text], length, signal);
        if (tooLarge && length < whole) this.#maxCharacters = Math.min(this.#maxCharacters, length);
        return vector;
      } catch (error) {
        await this.#blameInput(error, signal);
        this.#otherFaults++;
        const failure = error instanceof ProviderFailure ? error : undefined;
        tooLarge ||= failure?.tooLarge ?? false;
        if ((tooLarge || failure?.badRequest) && length >= 2 * LEAST_CHARACTERS) length >>= 1;
        else tries += failure?.badRequest ? TRIES_PER_TEXT : 1;
      }
    }
    return new Float32Array(0);
  }

  /** Returns if the input may be what failed. Throws if the server fails whatever it is sent. */
  async #blameInput(error: unknown, signal?: AbortSignal): Promise<void> {
    if (error instanceof ProviderFailure && error.tooLarge) return;
    const suspect =
      error instanceof ProviderFailure
        ? error.badRequest || error.status === 500
        : error instanceof ModelError;
    if (!suspect) throw error;
    await this.#probe(signal);
  }

  async #probe(signal?: AbortSignal): Promise<number> {
    const [vector] = await this.#request([PROBE_TEXT], PROBE_TEXT.length, signal);
    if (!vector?.length) throw new Error(`${this.#name} gives empty vectors`);
    return vector.length;
  }

  async #request(
    texts: readonly string[],
    maxCharacters: number,
    signal?: AbortSignal,
  ): Promise<Float32Array[]> {
    const input = texts.map((text) => modelInput(text, maxCharacters));
    // With no format named, the SDK asks for base64 and decodes whatever comes back as such.
    const body = { model: this.#name, input, encoding_format: 'float' } as const;
    const reply = await this.#endpoint.send(
      (client, bounded) => client.embeddings.create(body, { signal: bounded }),
      signal,
    );
    return readEmbeddings(reply, texts.length);
  }
}
