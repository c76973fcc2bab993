import type { ThinkingLevel } from '#contracts';
import type { Scope } from '../documents.js';
import type { SearchRequest, WeightedTerm } from '../hits.js';
import { LEVELS } from '../levels.js';
import { tokenize } from '../terms/tokenize.js';
import type { QueryAnalysis } from './analyse-query.js';

export interface SearchOptions {
  readonly scope: Scope;
  readonly limit: number;
  readonly level: ThinkingLevel;
  readonly queryVector: Float32Array | null;
  readonly hypothesisVector: Float32Array | null;
}

export function searchRequestFor(analysis: QueryAnalysis, options: SearchOptions): SearchRequest {
  const { scope, limit, level, queryVector, hypothesisVector } = options;
  const { depth, hops } = LEVELS[level];
  return {
    scope,
    // A memory and its source take one place between them, and the store may refuse some.
    depth: Math.max(depth, limit * 2),
    terms: searchedTerms(analysis),
    keys: analysis.keys,
    queryVector,
    hypothesisVector,
    dates: analysis.dates,
    hops,
    // Speakers name each other all the time, which links nothing.
    hubs: tokenize(analysis.speakers.join(' ')),
  };
}

export function searchedTerms({ terms, expansions }: QueryAnalysis): WeightedTerm[] {
  const own = new Set(terms.map(({ term }) => term));
  return [...terms, ...expansions.filter(({ term }) => !own.has(term))];
}
