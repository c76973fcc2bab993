import type { ModelState } from '../readiness.js';

export interface EmbedOptions {
  /** Someone is waiting, as for a query: go ahead of queued work. */
  readonly urgent?: boolean;
  readonly signal?: AbortSignal | undefined;
}

export interface Embedder {
  /** Stored with each vector. Once ready it holds the measured width too: `name@384`. */
  readonly model: string;
  readonly state: ModelState;
  /** Resolves when the first load has succeeded or failed. */
  settled(): Promise<void>;
  /**
   * One unit vector a text, or an empty one for a text that the model refuses for good. Waits for
   * the first load, and throws an `unavailable` ModelError at once while there is no model.
   */
  embed(texts: readonly string[], options?: EmbedOptions): Promise<Float32Array[]>;
  close(): Promise<void>;
}
