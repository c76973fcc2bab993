import { chainByDistance, dot, NO_ROW, packedOf, signsOf, wholeQueryOf } from './vector-maths.js';

const VACANT = -1;
/** Up to this many vectors, every one is compared in full. */
const EXACT_SCAN_ROWS = 4096;
/** Beyond it, this many rows for each result wanted are picked by their signs alone. */
const SHORTLIST_FACTOR = 10;

/** Vectors of one width, a byte a dimension, with a bit a dimension for a quick first pass. */
export class VectorShelf {
  readonly #valueWords: number;
  readonly #signWords: number;
  #values = new Int32Array(0);
  #signs = new Int32Array(0);
  readonly #scales: number[] = [];
  readonly #slots: number[] = [];
  readonly #vacant: number[] = [];

  constructor(width: number) {
    this.#valueWords = Math.ceil(width / 4);
    this.#signWords = Math.ceil(width / 32);
  }

  get bytes(): number {
    return this.#values.byteLength + this.#signs.byteLength + this.#slots.length * 16;
  }

  /** Stores a vector for a slot, and gives its row. */
  add(slot: number, vector: Float32Array): number {
    const row = this.#vacant.pop() ?? this.#slots.length;
    if ((row + 1) * this.#valueWords > this.#values.length) this.#grow(Math.ceil((row + 1) * 1.5));
    let largest = 0;
    for (const value of vector) largest = Math.max(largest, Math.abs(value));
    const scale = largest / 127;
    this.#values.set(packedOf(vector, scale), row * this.#valueWords);
    this.#signs.set(signsOf(vector), row * this.#signWords);
    this.#scales[row] = scale;
    this.#slots[row] = slot;
    return row;
  }

  remove(row: number): void {
    this.#slots[row] = VACANT;
    this.#vacant.push(row);
  }

  /** The best cosine of each admitted slot that may be among the `wanted` nearest. */
  compare(
    query: Float32Array,
    wanted: number,
    admits: (slot: number) => boolean,
  ): Map<number, number> {
    const shortlist = Math.max(EXACT_SCAN_ROWS / 2, wanted * SHORTLIST_FACTOR);
    const stored = this.#slots.length - this.#vacant.length;
    const groups = stored <= EXACT_SCAN_ROWS ? [this.#slots.keys()] : this.#bySignDistance(query);
    const { values, scale } = wholeQueryOf(query);
    const cosines = new Map<number, number>();
    // A group is taken whole, so the order in which rows were added cannot matter.
    for (const rows of groups) {
      for (const row of rows) {
        const slot = this.#slots[row] ?? VACANT;
        if (slot === VACANT || !admits(slot)) continue;
        const product = dot(values, this.#values, row * this.#valueWords);
        const cosine = product * scale * (this.#scales[row] ?? 0);
        cosines.set(slot, Math.max(cosine, cosines.get(slot) ?? -1));
      }
      if (cosines.size >= shortlist) break;
    }
    return cosines;
  }

  /** Rows grouped by how many of their signs differ from the query's, fewest first. */
  *#bySignDistance(query: Float32Array): Generator<Iterable<number>> {
    const { firstRow, nextRow } = chainByDistance(this.#signs, this.#slots.length, signsOf(query));
    for (const first of firstRow) {
      const rows: number[] = [];
      for (let row = first; row !== NO_ROW; row = nextRow[row] ?? NO_ROW) rows.push(row);
      yield rows;
    }
  }

  #grow(rows: number): void {
    const values = new Int32Array(rows * this.#valueWords);
    values.set(this.#values);
    this.#values = values;
    const signs = new Int32Array(rows * this.#signWords);
    signs.set(this.#signs);
    this.#signs = signs;
  }
}
