export const NO_ROW: number = -1;

/** Four sums at once, because one long chain of additions leaves the processor waiting. */
export function dot(query: Float32Array, values: Int8Array, start: number): number {
  const width = query.length;
  let a = 0;
  let b = 0;
  let c = 0;
  let d = 0;
  let at = 0;
  for (; at + 3 < width; at += 4) {
    a += (query[at] ?? 0) * (values[start + at] ?? 0);
    b += (query[at + 1] ?? 0) * (values[start + at + 1] ?? 0);
    c += (query[at + 2] ?? 0) * (values[start + at + 2] ?? 0);
    d += (query[at + 3] ?? 0) * (values[start + at + 3] ?? 0);
  }
  for (; at < width; at++) a += (query[at] ?? 0) * (values[start + at] ?? 0);
  return a + b + c + d;
}

/** A bit a dimension, set where the value is positive. */
export function signsOf(vector: Float32Array): Int32Array {
  const signs = new Int32Array(Math.ceil(vector.length / 32));
  for (let at = 0; at < vector.length; at++) {
    if ((vector[at] ?? 0) > 0) signs[at >>> 5] = (signs[at >>> 5] ?? 0) | (1 << (at & 31));
  }
  return signs;
}

/** For each number of signs that differ from the wanted ones, a linked list of the rows. */
export function chainByDistance(
  signs: Int32Array,
  rows: number,
  wanted: Int32Array,
): { firstRow: Int32Array; nextRow: Int32Array } {
  const words = wanted.length;
  const firstRow = new Int32Array(words * 32 + 1).fill(NO_ROW);
  const nextRow = new Int32Array(rows);
  for (let row = 0, at = 0; row < rows; row++) {
    let distance = 0;
    for (let word = 0; word < words; word++, at++) {
      distance += countBits((signs[at] ?? 0) ^ (wanted[word] ?? 0));
    }
    nextRow[row] = firstRow[distance] ?? NO_ROW;
    firstRow[distance] = row;
  }
  return { firstRow, nextRow };
}

function countBits(word: number): number {
  const pairs = (word - ((word >>> 1) & 0x55555555)) | 0;
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}
