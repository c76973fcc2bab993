/** A query in whole numbers, and what one of them is worth. */
export interface WholeQuery {
  readonly values: Int32Array;
  readonly scale: number;
}

/** As fine as can be while no sum of products with bytes passes 32 bits. Padded to fours. */
export function wholeQueryOf(query: Float32Array): WholeQuery {
  let total = 0;
  for (const value of query) total += Math.abs(value);
  const scale = total / 2 ** 23;
  const values = new Int32Array(Math.ceil(query.length / 4) * 4);
  query.forEach((value, at) => (values[at] = Math.round(value / scale)));
  return { values, scale };
}

/** Reads four bytes at once and multiplies whole numbers, which halves the time. */
export function dot(query: Int32Array, words: Int32Array, start: number): number {
  let sum = 0;
  for (let at = 0, from = start; at < query.length; at += 4, from++) {
    const word = words[from] ?? 0;
    sum =
      (sum +
        Math.imul(query[at] ?? 0, (word << 24) >> 24) +
        Math.imul(query[at + 1] ?? 0, (word << 16) >> 24) +
        Math.imul(query[at + 2] ?? 0, (word << 8) >> 24) +
        Math.imul(query[at + 3] ?? 0, word >> 24)) |
      0;
  }
  return sum;
}

/** Each dimension in units of `scale`, as a signed byte, four to a word. */
export function packedOf(vector: Float32Array, scale: number): Int32Array {
  const words = new Int32Array(Math.ceil(vector.length / 4));
  for (let at = 0; at < vector.length; at++) {
    const byte = Math.round((vector[at] ?? 0) / scale) & 0xff;
    words[at >>> 2] = (words[at >>> 2] ?? 0) | (byte << ((at & 3) * 8));
  }
  return words;
}
