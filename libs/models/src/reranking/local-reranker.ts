import type { LocalModelOptions } from '../local/local-model-options.js';
import { locateModel, type ModelFiles, type Weights } from '../local/model-files.js';
import { type PoolOptions, WorkerPool } from '../local/worker-pool.js';
import type { Input } from '../local/worker-protocol.js';
import { describeError, ModelError } from '../model-error.js';
import { modelInput, PROBE_TEXT } from '../model-input.js';
import { BERT_BUILDER } from '../onnx/bert-builder.js';
import { type ModelState, Readiness } from '../readiness.js';
import type { Reranker, ScoreOptions } from './reranker.js';

const WEIGHTS: Weights = {
  files: [
    process.arch === 'arm64' ? 'onnx/model_qint8_arm64.onnx' : 'onnx/model_quint8_avx2.onnx',
    'onnx/model_quantized.onnx',
    'onnx/model.onnx',
  ],
  builder: BERT_BUILDER,
};
/** Someone waits for every pair, and one that a process holds can no longer be called off. */
const POOL: Pick<PoolOptions, 'task' | 'window' | 'backlogToGrow'> = {
  task: 'rerank',
  window: 3,
  backlogToGrow: 4,
};
const IDLE_MS: number = 5 * 60_000;

/** An ONNX cross-encoder. Its files are fetched at once; its processes run only while in use. */
export class LocalReranker implements Reranker {
  readonly model: string;
  readonly #options: LocalModelOptions;
  readonly #readiness: Readiness;
  #files: ModelFiles | undefined;
  #pool: WorkerPool | undefined;
  #calls: number = 0;
  #idle: NodeJS.Timeout | undefined;

  constructor(options: LocalModelOptions) {
    this.model = options.model;
    this.#options = options;
    this.#readiness = new Readiness(
      'reranking model',
      (closing) => this.#load(closing),
      options.onState,
    );
  }

  get state(): ModelState {
    return this.#readiness.state;
  }

  /** Resolves when the first attempt to get the files has succeeded or failed. */
  settled(): Promise<void> {
    return this.#readiness.settled();
  }

  async score(
    query: string,
    passages: readonly string[],
    { signal }: ScoreOptions,
  ): Promise<number[]> {
    if (passages.length === 0) return [];
    await this.#readiness.require(signal);
    const asked = modelInput(query);
    const pairs = passages.map((passage): Input => [asked, modelInput(passage)]);
    return (await this.#run(pairs, signal)).map(([logit = NaN]) => {
      if (Number.isFinite(logit)) return logit;
      throw new ModelError('refused', `${this.model} gives no score for one of the passages`);
    });
  }

  async close(): Promise<void> {
    await this.#readiness.close();
    this.#files = undefined;
    await this.#rest();
  }

  async #load(closing: AbortSignal): Promise<void> {
    const hasBroken = this.#files !== undefined;
    this.#files = await locateModel(this.#options, WEIGHTS, closing);
    // Files that would not run are still there, so finding them again proves nothing.
    if (hasBroken) await this.#run([[PROBE_TEXT, PROBE_TEXT]], closing);
  }

  async #run(pairs: readonly Input[], signal: AbortSignal | undefined): Promise<Float32Array[]> {
    const pool = (this.#pool ??= this.#newPool());
    clearTimeout(this.#idle);
    this.#calls++;
    try {
      return await pool.run(pairs, { signal });
    } catch (error) {
      signal?.throwIfAborted();
      throw this.#cannotRun(error);
    } finally {
      if (--this.#calls === 0) this.#idle = setTimeout(() => void this.#rest(), IDLE_MS).unref();
    }
  }

  #newPool(): WorkerPool {
    if (!this.#files) throw new ModelError('unavailable', 'No reranking model: closed');
    return new WorkerPool({ ...POOL, files: this.#files, size: this.#options.workers }, (error) => {
      this.#pool = undefined;
      this.#readiness.lose(this.#cannotRun(error));
    });
  }

  async #rest(): Promise<void> {
    clearTimeout(this.#idle);
    const pool = this.#pool;
    this.#pool = undefined;
    await pool?.close();
  }

  #cannotRun(cause: unknown): ModelError {
    return new ModelError('unavailable', `could not run ${this.model}: ${describeError(cause)}`);
  }
}
