import { rarityOf, saturatedCount } from '../bm25.js';
import type { Hit, TermStatistics } from '../hits.js';
import type { QueryAnalysis } from '../query/analyse-query.js';
import { searchedTerms } from '../query/search-request.js';
import { WEIGHTS } from '../weights.js';

/** Some of a query's terms, a bit each. */
export type TermSet = number;

/** Of a longer query, only the terms that are worth most count towards coverage. */
const SET_SIZE = 30;

/**
 * Scores hits by their words. It works from counts and not from an index's own scores, so every
 * index ranks alike, memories and messages share a scale, and any channel's hit can be scored.
 */
export class TextMatch {
  readonly #worth = new Map<string, number>();
  readonly #bits: ReadonlyMap<string, TermSet>;
  readonly #worthByBit: readonly number[];
  readonly #averageLength: number;
  /** The worth of the query's own terms together. */
  readonly #whole: number;

  constructor(analysis: QueryAnalysis, { documents, frequencies, averageLength }: TermStatistics) {
    for (const { term, weight } of searchedTerms(analysis)) {
      this.#worth.set(term, weight * rarityOf(frequencies.get(term) ?? 0, documents));
    }
    this.#averageLength = averageLength;
    const own = new Set(analysis.terms.map(({ term }) => term));
    // A term that no document has needs no bit, and one of the query's own is a part that is missed.
    const counted = [...this.#worth]
      .filter(([term]) => own.has(term) || (frequencies.get(term) ?? 0) > 0)
      .sort(([, a], [, b]) => b - a)
      .slice(0, SET_SIZE);
    this.#bits = new Map(counted.map(([term], at) => [term, 1 << at]));
    this.#worthByBit = counted.map(([, worth]) => worth);
    this.#whole = this.worthOf(counted.flatMap(([term]) => (own.has(term) ? term : [])));
  }

  worthOf(terms: Iterable<string>): number {
    let sum = 0;
    for (const term of terms) sum += this.#worth.get(term) ?? 0;
    return sum;
  }

  setOf(terms: Iterable<string>): TermSet {
    let set = 0;
    for (const term of terms) set |= this.#bits.get(term) ?? 0;
    return set;
  }

  /** The share of the query that some of its terms account for, rare ones counting most. */
  coverage(terms: TermSet): number {
    let covered = 0;
    for (let rest = terms; rest !== 0; rest &= rest - 1) {
      covered += this.#worthByBit[31 - Math.clz32(rest & -rest)] ?? 0;
    }
    return this.#whole > 0 ? Math.min(1, covered / this.#whole) : 0;
  }

  /** BM25, blended with the best passage so that length does not bury one relevant paragraph. */
  score({ document, occurrences }: Hit): number {
    let bm25 = 0;
    let anywhere = 0;
    for (const [term, { count, passages }] of occurrences) {
      bm25 +=
        (this.#worth.get(term) ?? 0) * saturatedCount(count, document.length, this.#averageLength);
      anywhere |= passages;
    }
    let best = 0;
    for (let passage = 1; passage <= anywhere; passage <<= 1) {
      let sum = 0;
      // A passage is read with the next, as the cut between them may fall inside a sentence.
      for (const [term, { passages }] of occurrences) {
        if (passages & (passage * 3)) sum += this.#worth.get(term) ?? 0;
      }
      best = Math.max(best, sum);
    }
    return (1 - WEIGHTS.sum.passage) * bm25 + WEIGHTS.sum.passage * best;
  }
}
