import { z } from 'zod';
import type { ProfileId } from '#contracts';
import type { TermStatistics, WeightedTerm } from '#domain';
import { IS_DOCUMENT, type Query } from './filters.js';
import type { Reply, Search } from './profile-reader.js';
import { tokenOf } from './tokens.js';

const Counted = z.object({
  lengths: z.object({ count: z.number(), sum: z.number() }),
  earliestEpoch: z.object({ value: z.number().nullable() }),
  terms: z.object({ buckets: z.array(z.object({ doc_count: z.number() })) }).optional(),
});

/** Counts over one profile. The server's own are of a whole shard, deleted documents included. */
export function statisticsSearch(
  profileId: ProfileId,
  terms: readonly WeightedTerm[],
  filters: readonly Query[],
): Search {
  const having = terms.map(({ term }): Query => ({ term: { terms: tokenOf(profileId, term) } }));
  return {
    filters: [IS_DOCUMENT, ...filters],
    size: 0,
    source: [],
    aggs: {
      lengths: { stats: { field: 'length' } },
      earliestEpoch: { min: { field: 'epoch' } },
      ...(having.length > 0 && { terms: { filters: { filters: having } } }),
    },
  };
}

export function statisticsIn(
  reply: Reply | undefined,
  terms: readonly WeightedTerm[],
): { statistics: TermStatistics; earliestEpoch: number } {
  const { lengths, earliestEpoch, terms: counts } = Counted.parse(reply?.aggregations);
  return {
    statistics: {
      documents: lengths.count,
      averageLength: lengths.sum / Math.max(1, lengths.count),
      frequencies: new Map(
        terms.map(({ term }, at) => [term, counts?.buckets[at]?.doc_count ?? 0]),
      ),
    },
    earliestEpoch: earliestEpoch.value ?? Infinity,
  };
}
