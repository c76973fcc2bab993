import { ModelError } from '../model-error.js';
import type { Embedder, EmbedOptions } from './embedder.js';
import { modelInput, PROBE_TEXT } from '../model-input.js';
import type { LocalModelOptions } from '../local/local-model-options.js';
import { locateModel, type Weights } from '../local/model-files.js';
import { type ModelState, Readiness } from '../readiness.js';
import { type PoolOptions, WorkerPool } from '../local/worker-pool.js';
import type { Input } from '../local/worker-protocol.js';

/** Fixed: other weights would give other vectors under the same identity. */
const WEIGHTS: Weights = { files: ['onnx/model_quantized.onnx', 'onnx/model.onnx'] };
const POOL: Pick<PoolOptions, 'task' | 'window' | 'backlogToGrow'> = {
  task: 'embed',
  window: 16,
  backlogToGrow: 48,
};

/** An ONNX sentence model, run in child processes. */
export class LocalEmbedder implements Embedder {
  readonly #options: LocalModelOptions;
  readonly #readiness: Readiness;
  #model: string;
  #pool: WorkerPool | undefined;

  constructor(options: LocalModelOptions) {
    this.#options = options;
    this.#model = options.model;
    this.#readiness = new Readiness(
      'embedding model',
      (closing) => this.#load(closing),
      options.onState,
    );
  }

  get model(): string {
    return this.#model;
  }

  get state(): ModelState {
    return this.#readiness.state;
  }

  settled(): Promise<void> {
    return this.#readiness.settled();
  }

  async embed(texts: readonly string[], options: EmbedOptions = {}): Promise<Float32Array[]> {
    await this.#readiness.require(options.signal);
    if (!this.#pool) throw new ModelError('unavailable', 'No embedding model');
    const inputs = texts.map((text): Input => [modelInput(text)]);
    return this.#pool.run(inputs, options);
  }

  async close(): Promise<void> {
    await this.#readiness.close();
    await this.#pool?.close();
  }

  async #load(closing: AbortSignal): Promise<void> {
    const files = await locateModel(this.#options, WEIGHTS, closing);
    const pool = new WorkerPool({ ...POOL, files, size: this.#options.workers }, (error) => {
      this.#readiness.lose(error);
    });
    try {
      const [probe] = await pool.run([[PROBE_TEXT]], { signal: closing });
      if (!probe?.length) throw new Error('it gives no sentence vectors');
      this.#model = `${files.name}@${probe.length}`;
      this.#pool = pool;
    } catch (cause) {
      await pool.close();
      throw new Error(`could not run ${this.#options.model}`, { cause });
    }
  }
}
