import type { MemoryId } from '#contracts';
import { contentTermsOf, SHELF_TAG } from '#domain';
import { mostSimilar, SIMILAR_DEPTH_FACTOR } from '../most-similar.js';
import type { Among } from '../port.js';
import { bestByText, bestByVector, scoreText, type Admits } from './channels.js';
import type { Corpus } from './corpus.js';

const IS_AMONG: Record<Among, Admits> = {
  current: ({ bounds }) => bounds.validTo === null && bounds.tags[0] !== SHELF_TAG.hidden,
  hidden: ({ bounds }) => bounds.tags[0] === SHELF_TAG.hidden,
  all: () => true,
};

export function similarMemories(
  corpus: Corpus,
  text: string,
  vector: Float32Array | null,
  limit: number,
  among: Among,
): MemoryId[] {
  const admits: Admits = (entry) => entry.features.kind === 'memory' && IS_AMONG[among](entry);
  const depth = limit * SIMILAR_DEPTH_FACTOR;
  const byText = bestByText(
    corpus,
    scoreText(corpus, contentTermsOf(text)),
    'memory',
    depth,
    admits,
  );
  return mostSimilar([byText, bestByVector(corpus, vector, depth, admits)], limit);
}
