export interface ScoreOptions {
  /** Firing it drops the pairs that are still queued. */
  readonly signal?: AbortSignal | undefined;
}

/** A cross-encoder: it reads a query and a passage together. */
export interface Reranker {
  readonly model: string;
  /**
   * One logit a passage, higher for a better one, whatever it is sent with. Waits for the first
   * load, and throws an `unavailable` ModelError at once while there is no model.
   */
  score(query: string, passages: readonly string[], options: ScoreOptions): Promise<number[]>;
}
