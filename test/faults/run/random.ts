import { createHash } from 'node:crypto';

/** A seeded source, with a stream of its own for each name. */
export class Random {
  private drawn = 0;

  constructor(private readonly seed: string) {}

  fork(name: string | number) {
    return new Random(`${this.seed}/${name}`);
  }

  fraction() {
    return (
      createHash('sha256').update(`${this.seed}#${this.drawn++}`).digest().readUInt32LE() / 2 ** 32
    );
  }

  /** A whole number, both ends included. */
  between(least: number, most: number) {
    return least + Math.floor(this.fraction() * (most - least + 1));
  }

  shuffled<Item>(items: readonly Item[]) {
    return items
      .map((item) => ({ item, place: this.fraction() }))
      .sort((a, b) => a.place - b.place)
      .map(({ item }) => item);
  }
}
