import type { ThinkingLevel } from '#contracts';
import type { Scope } from '../documents.js';
import type { SearchRequest, WeightedTerm } from '../hits.js';
import type { QueryAnalysis } from './analyse-query.js';

/** Fixed for ordinary limits, so that asking for more results does not reorder the first. */
const DEPTH: Record<ThinkingLevel, number> = { low: 100, medium: 200, high: 400 };

export interface SearchOptions {
  readonly scope: Scope;
  readonly limit: number;
  readonly level: ThinkingLevel;
  readonly queryVector: Float32Array | null;
  readonly hypothesisVector: Float32Array | null;
}

export function searchRequestFor(analysis: QueryAnalysis, options: SearchOptions): SearchRequest {
  const { scope, limit, level, queryVector, hypothesisVector } = options;
  return {
    scope,
    // A memory and its source take one place between them, and the store may refuse some.
    depth: Math.max(DEPTH[level], limit * 2),
    terms: searchedTerms(analysis),
    keys: analysis.keys,
    queryVector,
    hypothesisVector,
  };
}

export function searchedTerms({ terms, expansions }: QueryAnalysis): WeightedTerm[] {
  const own = new Set(terms.map(({ term }) => term));
  return [...terms, ...expansions.filter(({ term }) => !own.has(term))];
}
