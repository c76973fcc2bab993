import { tellingWordsOf } from '../recall/terms/telling-words.js';

export interface Worded {
  readonly text: string;
  /** At unit length. */
  readonly vector: Float32Array | undefined;
}

/** The cosine of two vectors, or without them, as for a task, of two sets of words. */
export function likenessOf(a: Worded, b: Worded): number {
  const [first, second] = [a.vector, b.vector];
  if (first && first.length === second?.length)
    return first.reduce((sum, value, at) => sum + value * (second[at] ?? 0), 0);
  const [own, theirs] = [tellingWordsOf([a.text]), tellingWordsOf([b.text])];
  const shared = [...own].filter((word) => theirs.has(word)).length;
  return shared === 0 ? 0 : shared / Math.sqrt(own.size * theirs.size);
}
