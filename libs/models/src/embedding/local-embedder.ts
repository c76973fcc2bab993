import { withDeadline } from '../deadline.js';
import { ModelError } from '../model-error.js';
import type { Embedder, EmbedderState, EmbedOptions } from './embedder.js';
import { embeddingInput, PROBE_TEXT } from './embedding-input.js';
import { locateModel, type ModelSource } from './model-files.js';
import { Readiness } from './readiness.js';
import { WorkerPool } from './worker-pool.js';

export interface LocalEmbedderOptions extends ModelSource {
  /** The most processes to run. */
  readonly workers: number;
  readonly onState?: (state: EmbedderState) => void;
}

/** More than the encoder's tokens can hold, and little enough to tokenise at once. */
const MAX_CHARACTERS: number = 2_000;
const START_TIMEOUT_MS: number = 120_000;

/** An ONNX sentence model, run in child processes. */
export class LocalEmbedder implements Embedder {
  readonly #options: LocalEmbedderOptions;
  readonly #readiness: Readiness;
  #model: string;
  #pool: WorkerPool | undefined;

  constructor(options: LocalEmbedderOptions) {
    this.#options = options;
    this.#model = options.model;
    this.#readiness = new Readiness((closing) => this.#load(closing), options.onState);
  }

  get model(): string {
    return this.#model;
  }

  get state(): EmbedderState {
    return this.#readiness.state;
  }

  settled(): Promise<void> {
    return this.#readiness.settled();
  }

  async embed(texts: readonly string[], options: EmbedOptions = {}): Promise<Float32Array[]> {
    await this.#readiness.require(options.signal);
    if (!this.#pool) throw new ModelError('unavailable', 'No embedding model');
    const inputs = texts.map((text) => embeddingInput(text, MAX_CHARACTERS));
    return this.#pool.embed(inputs, options);
  }

  async close(): Promise<void> {
    await this.#readiness.close();
    await this.#pool?.close();
  }

  async #load(closing: AbortSignal): Promise<void> {
    const files = await locateModel(this.#options, closing);
    const pool = new WorkerPool(files, this.#options.workers, (error) => {
      this.#readiness.lose(error);
    });
    try {
      const [probe] = await withDeadline(START_TIMEOUT_MS, closing, (signal) =>
        pool.embed([PROBE_TEXT], { signal }),
      );
      if (!probe?.length) throw new Error('it gives no sentence vectors');
      this.#model = `${files.name}@${probe.length}`;
      this.#pool = pool;
    } catch (cause) {
      await pool.close();
      throw new Error(`could not run ${this.#options.model}`, { cause });
    }
  }
}
