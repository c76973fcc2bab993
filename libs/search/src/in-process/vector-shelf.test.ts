import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { VectorShelf } from './vector-shelf.js';

const WIDTH = 70;
const ROWS = 6000;
const noise = fc.sample(fc.noBias(fc.integer({ min: -999, max: 999 })), {
  seed: 1,
  numRuns: ROWS * WIDTH,
});
const vectors = Array.from({ length: ROWS }, (_, row) => {
  const values = noise.slice(row * WIDTH, (row + 1) * WIDTH);
  const length = Math.hypot(...values);
  return Float32Array.from(values, (value) => value / length);
});
const query = vectors[0]!;
const cosine = (slot: number) =>
  vectors[slot]!.reduce((sum, value, at) => sum + value * query[at]!, 0);

function shelfOf(slots: number[]) {
  const shelf = new VectorShelf(WIDTH);
  for (const slot of slots) shelf.add(slot, vectors[slot]!);
  return shelf;
}

describe('a shelf too large to scan in full', () => {
  const slots = [...vectors.keys()];
  const shelf = shelfOf(slots);

  it('shortlists the nearest vectors, with cosines close to the true ones', () => {
    const found = shelf.compare(query, 10, () => true);
    expect(found.size).toBeLessThan(ROWS / 2);
    for (const slot of slots.toSorted((a, b) => cosine(b) - cosine(a)).slice(0, 10)) {
      expect(found.get(slot)).toBeCloseTo(cosine(slot), 2);
    }
  });

  it('finds the few that a filter admits, however far away they are', () => {
    const farthest = slots.toSorted((a, b) => cosine(a) - cosine(b)).slice(0, 3);
    const found = shelf.compare(query, 10, (slot) => farthest.includes(slot));
    expect(new Set(found.keys())).toEqual(new Set(farthest));
  });

  it('shortlists the same vectors in whatever order they were added', () => {
    const reversed = shelfOf(slots.toReversed());
    expect(reversed.compare(query, 10, () => true)).toEqual(shelf.compare(query, 10, () => true));
  });
});
