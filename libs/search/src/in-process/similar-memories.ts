import type { MemoryId } from '#contracts';
import { contentTermsOf, SHELF_TAG } from '#domain';
import { mostSimilar, SIMILAR_DEPTH_FACTOR } from '../most-similar.js';
import { bestByText, bestByVector, scoreText, type Admits } from './channels.js';
import type { Corpus } from './corpus.js';

export function similarMemories(
  corpus: Corpus,
  text: string,
  vector: Float32Array | null,
  limit: number,
): MemoryId[] {
  const isCurrent: Admits = ({ features, bounds }) =>
    features.kind === 'memory' && bounds.validTo === null && bounds.tags[0] !== SHELF_TAG.hidden;
  const depth = limit * SIMILAR_DEPTH_FACTOR;
  const byText = bestByText(corpus, scoreText(corpus, contentTermsOf(text)), depth, isCurrent);
  return mostSimilar([byText, bestByVector(corpus, vector, depth, isCurrent)], limit);
}
