import { rarityOf, saturatedCount, type TermStatistics, type WeightedTerm } from '#domain';
import type { Corpus, Slotted } from './corpus.js';
import { MENTION_SCORE, MENTIONS, type Mentions } from '../graph.js';
import { Leaders, type Scored } from '../leaders.js';
import { countIn } from './postings.js';

export type Admits = (entry: Slotted) => boolean;

export interface TextScores {
  readonly bySlot: Float64Array;
  readonly statistics: TermStatistics;
}

export function scoreText(corpus: Corpus, terms: readonly WeightedTerm[]): TextScores {
  const { documents, averageLength, postings } = corpus;
  const bySlot = new Float64Array(corpus.slotCount);
  const frequencies = new Map<string, number>();
  for (const { term, weight } of terms) {
    const pairs = postings.pairsOf(term);
    let frequency = 0;
    for (let at = 0; at < pairs.length; at += 2)
      if (corpus.lengthAt(pairs[at] ?? 0) >= 0) frequency++;
    frequencies.set(term, frequency);
    const worth = weight * rarityOf(frequency, documents);
    for (let at = 0; at < pairs.length; at += 2) {
      const slot = pairs[at] ?? 0;
      const count = countIn(pairs[at + 1] ?? 0);
      bySlot[slot] =
        (bySlot[slot] ?? 0) + worth * saturatedCount(count, corpus.lengthAt(slot), averageLength);
    }
  }
  return { bySlot, statistics: { documents, averageLength, frequencies } };
}

export function bestByText(
  corpus: Corpus,
  { bySlot }: TextScores,
  kind: 'memory' | 'message',
  depth: number,
  admits: Admits,
): Scored<Slotted>[] {
  const leaders = new Leaders<Slotted>(depth);
  const wantsMemory = kind === 'memory';
  // Newer documents tend to come later and win ties, so going backwards rejects more, sooner.
  for (let slot = bySlot.length - 1; slot >= 0; slot--) {
    const score = bySlot[slot] ?? 0;
    if (!leaders.mayTake(score) || corpus.isMemoryAt(slot) !== wantsMemory) continue;
    const entry = corpus.at(slot);
    if (entry && admits(entry)) leaders.offer(entry, score);
  }
  return leaders.best();
}

export function bestByKey(
  corpus: Corpus,
  keys: readonly WeightedTerm[],
  depth: number,
  admits: Admits,
): Scored<Slotted>[] {
  const weights = new Map<number, number>();
  for (const { term, weight } of keys) {
    corpus.postings.forEach(term, (slot) => {
      weights.set(slot, Math.max(weight, weights.get(slot) ?? 0));
    });
  }
  return bestOf(corpus, weights, depth, admits);
}

export function bestByVector(
  corpus: Corpus,
  vector: Float32Array | null,
  depth: number,
  admits: Admits,
  among?: Uint8Array,
): Scored<Slotted>[] {
  const shelf = vector && corpus.shelfOf(vector.length);
  if (!shelf) return [];
  const admitsSlot = (slot: number): boolean => {
    const entry = corpus.at(slot);
    return entry !== undefined && admits(entry);
  };
  const cosines = shelf.compare(vector, depth, admitsSlot, among);
  return bestOf(corpus, cosines, depth, () => true);
}

/** Those of the given days, months or years that are nearest to the query. */
export function bestByDate(
  corpus: Corpus,
  dates: readonly string[],
  vector: Float32Array | null,
  depth: number,
  admits: Admits,
): Scored<Slotted>[] {
  const isDated = new Uint8Array(corpus.slotCount);
  for (const date of dates) corpus.postings.forEach(date, (slot) => (isDated[slot] = 1));
  return bestByVector(corpus, vector, depth, admits, isDated);
}

export function mentionsOf(
  corpus: Corpus,
  entity: string,
  { bySlot }: TextScores,
  admits: Admits,
): Mentions<Slotted> {
  const leaders = new Leaders<Slotted>(MENTIONS);
  let frequency = 0;
  corpus.postings.forEach(entity, (slot) => {
    if (corpus.lengthAt(slot) < 0) return;
    frequency++;
    const score = MENTION_SCORE + (bySlot[slot] ?? 0);
    const entry = leaders.mayTake(score) ? corpus.at(slot) : undefined;
    if (entry && admits(entry)) leaders.offer(entry, score);
  });
  return { frequency, best: leaders.best() };
}

function bestOf(
  corpus: Corpus,
  scores: ReadonlyMap<number, number>,
  depth: number,
  admits: Admits,
): Scored<Slotted>[] {
  const leaders = new Leaders<Slotted>(depth);
  scores.forEach((score, slot) => {
    const entry = leaders.mayTake(score) ? corpus.at(slot) : undefined;
    if (entry && admits(entry)) leaders.offer(entry, score);
  });
  return leaders.best();
}
