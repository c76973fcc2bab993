import { groupsByDistance, signsOf, signWordsOf } from './signs.js';
import { dot, packedOf, wholeQueryOf } from './vector-maths.js';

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
    this.#signWords = signWordsOf(width);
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

  /** The best cosine of each admitted slot that may be among the `wanted` nearest. `among` marks the only slots to look at. */
  compare(
    query: Float32Array,
    wanted: number,
    admits: (slot: number) => boolean,
    among?: Uint8Array,
  ): Map<number, number> {
    const shortlist = Math.max(EXACT_SCAN_ROWS / 2, wanted * SHORTLIST_FACTOR);
    const all = this.#rowsAmong(among);
    const groups =
      all.length <= EXACT_SCAN_ROWS
        ? [all]
        : groupsByDistance(this.#signs, all, query, shortlist * 2);
    const { values, scale } = wholeQueryOf(query);
    const cosines = new Map<number, number>();
    // A group is taken whole, so the order in which rows were added cannot matter.
    for (const rows of groups) {
      for (const row of rows) {
        const slot = this.#slots[row] ?? VACANT;
        if (!admits(slot)) continue;
        const product = dot(values, this.#values, row * this.#valueWords);
        const cosine = product * scale * (this.#scales[row] ?? 0);
        cosines.set(slot, Math.max(cosine, cosines.get(slot) ?? -1));
      }
      if (cosines.size >= shortlist) break;
    }
    return cosines;
  }

  #rowsAmong(among: Uint8Array | undefined): Int32Array {
    const slots = this.#slots;
    const rows = new Int32Array(slots.length);
    let count = 0;
    for (let row = 0; row < slots.length; row++) {
      const slot = slots[row] ?? VACANT;
      if (slot !== VACANT && (!among || among[slot] === 1)) rows[count++] = row;
    }
    return rows.subarray(0, count);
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
