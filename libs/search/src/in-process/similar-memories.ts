import type { MemoryId } from '#contracts';
import { contentTermsOf } from '#domain';
import { bestByText, bestByVector, scoreText, type Admits } from './channels.js';
import type { Corpus, Entry } from './corpus.js';
import { Leaders } from './leaders.js';

/** Each list goes deeper than the limit, so that agreement between the two can count. */
const DEPTH_FACTOR = 4;

export function similarMemories(
  corpus: Corpus,
  text: string,
  vector: Float32Array | null,
  limit: number,
): MemoryId[] {
  const isCurrent: Admits = ({ features, bounds }) =>
    features.kind === 'memory' && bounds.validTo === null;
  const depth = limit * DEPTH_FACTOR;
  const sums = new Map<Entry, number>();
  for (const list of [
    bestByText(corpus, scoreText(corpus, contentTermsOf(text)), depth, isCurrent),
    bestByVector(corpus, vector, depth, isCurrent),
  ]) {
    const best = list[0]?.score ?? 1;
    for (const { entry, score } of list) sums.set(entry, (sums.get(entry) ?? 0) + score / best);
  }
  const leaders = new Leaders(limit);
  for (const [entry, sum] of sums) leaders.offer(entry, sum);
  return leaders
    .best()
    .flatMap(({ entry: { features } }) => (features.kind === 'memory' ? [features.id] : []));
}
