import { createHash } from 'node:crypto';

/** The same numbers for the same seed, on any machine. */
export class Random {
  private state: number;

  constructor(...seed: unknown[]) {
    this.state = createHash('sha256').update(JSON.stringify(seed)).digest().readUInt32LE();
  }

  /** From 0 up to, and never, 1. */
  next() {
    this.state = (this.state + 0x9e3779b9) | 0;
    return scramble(this.state) / 2 ** 32;
  }

  below(count: number) {
    return Math.floor(this.next() * count);
  }

  chance(share: number) {
    return this.next() < share;
  }

  pick<Item>(items: readonly Item[]) {
    return items[this.below(items.length)]!;
  }

  /** By Zipf's law: a rank comes about as often as the inverse of its number. */
  rank(count: number) {
    return Math.floor(3 * (1 + count / 3) ** this.next()) - 3;
  }
}

export function scramble(number: number) {
  const once = Math.imul(number ^ (number >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return (twice ^ (twice >>> 16)) >>> 0;
}
