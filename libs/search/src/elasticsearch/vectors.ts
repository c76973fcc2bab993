import { hash } from 'node:crypto';

/** The server's limit. A wider vector is compared by its start. */
const MAX_WIDTH = 4096;

/** A field holds one model's vectors, so those of two can never meet. */
export function vectorFieldOf(model: string, { length }: Float32Array): string {
  return `${hash('sha256', model).slice(0, 12)}_${length}`;
}

/** A byte a dimension, as the store has them. Null for a zero vector, which has no direction. */
export function bytesOf(whole: Float32Array): number[] | null {
  const vector = whole.subarray(0, MAX_WIDTH);
  const largest = vector.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  if (largest === 0 || !Number.isFinite(largest)) return null;
  return Array.from(vector, (value) => Math.round((value / largest) * 127));
}

/** The server moves a cosine into the range from 0 to 1. */
export function cosineOf(score: number): number {
  return 2 * score - 1;
}
