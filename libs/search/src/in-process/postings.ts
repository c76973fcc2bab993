import type { Occurrence } from '#domain';

const COUNT_BITS = 7;
const COUNT_MASK = (1 << COUNT_BITS) - 1;
/** A list's object, its typed array, its key and its place in the map. */
const BYTES_PER_TERM = 320;

export function countIn(packed: number): number {
  return packed & COUNT_MASK;
}

/** The documents that have one term: pairs of a slot and a packed occurrence, by rising slot. */
class PostingList {
  pairs = new Uint32Array(2);
  length = 0;

  push(slot: number, { count, passages }: Occurrence): void {
    if (this.length * 2 === this.pairs.length) {
      const grown = new Uint32Array(Math.ceil(this.length * 1.5) * 2);
      grown.set(this.pairs);
      this.pairs = grown;
    }
    this.pairs[this.length * 2] = slot;
    this.pairs[this.length * 2 + 1] = (passages << COUNT_BITS) | count;
    this.length++;
  }
}

/** An inverted index over slots, which must be added in rising order. */
export class Postings {
  readonly #lists = new Map<string, PostingList>();
  #bytes = 0;

  get bytes(): number {
    return this.#bytes;
  }

  add(slot: number, terms: ReadonlyMap<string, Occurrence>): void {
    for (const [term, occurrence] of terms) {
      const list = this.#lists.get(term) ?? this.#startList(term);
      const before = list.pairs.length;
      list.push(slot, occurrence);
      this.#bytes += (list.pairs.length - before) * Uint32Array.BYTES_PER_ELEMENT;
    }
  }

  /** Each slot that has the term, followed by what `countIn` reads. For loops too hot for a callback. */
  pairsOf(term: string): Uint32Array {
    const list = this.#lists.get(term);
    return list ? list.pairs.subarray(0, list.length * 2) : new Uint32Array(0);
  }

  forEach(term: string, visit: (slot: number) => void): void {
    const pairs = this.pairsOf(term);
    for (let at = 0; at < pairs.length; at += 2) visit(pairs[at] ?? 0);
  }

  occurrence(term: string, slot: number): Occurrence | null {
    const list = this.#lists.get(term);
    for (let low = 0, high = (list?.length ?? 0) - 1; list && low <= high;) {
      const middle = (low + high) >>> 1;
      const found = list.pairs[middle * 2] ?? 0;
      if (found < slot) low = middle + 1;
      else if (found > slot) high = middle - 1;
      else {
        const packed = list.pairs[middle * 2 + 1] ?? 0;
        return { count: countIn(packed), passages: packed >>> COUNT_BITS };
      }
    }
    return null;
  }

  #startList(term: string): PostingList {
    const list = new PostingList();
    // A term cut from a message is a view into it; a copy lets the message go.
    this.#lists.set(Buffer.from(term).toString(), list);
    this.#bytes += BYTES_PER_TERM + term.length;
    return list;
  }
}
