import type { ThinkingLevel } from '#contracts';

export interface Level {
  /** The least number of documents that a channel lists. Up to half of it, a larger limit reorders nothing. */
  readonly depth: number;
  /** How far the graph is followed. */
  readonly hops: number;
  /** Whether a language model, if there is one, reads the query. */
  readonly usesLanguageModel: boolean;
  /** How many of the first results a cross-encoder reads. */
  readonly reranked: number;
  /** Whether the archive is searched. */
  readonly archive: boolean;
}

export const LEVELS: Readonly<Record<ThinkingLevel, Level>> = {
  low: { depth: 50, hops: 0, usesLanguageModel: false, reranked: 0, archive: false },
  medium: { depth: 150, hops: 1, usesLanguageModel: true, reranked: 0, archive: false },
  high: { depth: 300, hops: 2, usesLanguageModel: true, reranked: 30, archive: true },
};
