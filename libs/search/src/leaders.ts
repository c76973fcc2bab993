import { newerFirst } from '#domain';
import type { Entry } from './holdings.js';

export interface Scored<Held extends Entry> {
  readonly entry: Held;
  readonly score: number;
}

/** Keeps the best few of many, without sorting them all. */
export class Leaders<Held extends Entry> {
  readonly #wanted: number;
  #kept: Scored<Held>[] = [];
  #threshold = Number.MIN_VALUE;

  constructor(wanted: number) {
    this.#wanted = wanted;
  }

  /** False for a score that cannot get in, which saves looking its entry up. Zero never can. */
  mayTake(score: number): boolean {
    return score >= this.#threshold;
  }

  offer(entry: Held, score: number): void {
    if (!this.mayTake(score)) return;
    this.#kept.push({ entry, score });
    if (this.#kept.length < this.#wanted * 2) return;
    this.#kept = this.best();
    this.#threshold = this.#kept.at(-1)?.score ?? this.#threshold;
  }

  best(): Scored<Held>[] {
    return this.#kept
      .sort((a, b) => b.score - a.score || newerFirst(a.entry.features, b.entry.features))
      .slice(0, this.#wanted);
  }
}
