import type { MemoryId } from '#contracts';
import type { Entry } from './holdings.js';
import { Leaders, type Scored } from './leaders.js';

/** Each list goes deeper than the limit, so that agreement between the two can count. */
export const SIMILAR_DEPTH_FACTOR: number = 4;

/** Joins the memories that are like a text by words with those like it by vector. */
export function mostSimilar(
  lists: readonly (readonly Scored<Entry>[])[],
  limit: number,
): MemoryId[] {
  const sums = new Map<Entry, number>();
  for (const list of lists) {
    const best = list[0]?.score ?? 1;
    for (const { entry, score } of list) sums.set(entry, (sums.get(entry) ?? 0) + score / best);
  }
  const leaders = new Leaders(limit);
  for (const [entry, sum] of sums) leaders.offer(entry, sum);
  return leaders
    .best()
    .flatMap(({ entry: { features } }) => (features.kind === 'memory' ? [features.id] : []));
}
