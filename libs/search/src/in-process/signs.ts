// A vector's signs alone tell roughly how near it is, for a thirtieth of the work.

/** Padded to threes, for `signDistances`. */
export function signWordsOf(width: number): number {
  return Math.ceil(width / 96) * 3;
}

/** A bit a dimension, set where the value is positive. */
export function signsOf(vector: Float32Array): Int32Array {
  const signs = new Int32Array(signWordsOf(vector.length));
  for (let at = 0; at < vector.length; at++) {
    if ((vector[at] ?? 0) > 0) signs[at >>> 5] = (signs[at >>> 5] ?? 0) | (1 << (at & 31));
  }
  return signs;
}

/** For each of the rows, how many of its signs differ from the wanted ones. */
function signDistances(signs: Int32Array, rows: Int32Array, wanted: Int32Array): Uint16Array {
  const words = wanted.length;
  const distances = new Uint16Array(rows.length);
  for (let place = 0; place < rows.length; place++) {
    const start = (rows[place] ?? 0) * words;
    let distance = 0;
    for (let word = 0; word < words; word += 3) {
      // Three words are added bit by bit first, which leaves two to count.
      const a = (signs[start + word] ?? 0) ^ (wanted[word] ?? 0);
      const b = (signs[start + word + 1] ?? 0) ^ (wanted[word + 1] ?? 0);
      const c = (signs[start + word + 2] ?? 0) ^ (wanted[word + 2] ?? 0);
      const bytes = (bitsByByte(a ^ b ^ c) + (bitsByByte((a & b) | (c & (a ^ b))) << 1)) | 0;
      distance += Math.imul(bytes, 0x01010101) >>> 24;
    }
    distances[place] = distance;
  }
  return distances;
}

function bitsByByte(word: number): number {
  const pairs = (word - ((word >>> 1) & 0x55555555)) | 0;
  const nibbles = ((pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333)) | 0;
  return (nibbles + (nibbles >>> 4)) & 0x0f0f0f0f;
}

/** The rows in groups of one distance each, the nearest first. It sorts only as far as it is read. */
export function* groupsByDistance(
  signs: Int32Array,
  rows: Int32Array,
  query: Float32Array,
  expected: number,
): Generator<number[]> {
  const distances = signDistances(signs, rows, signsOf(query));
  const counts = countsOf(distances, query.length);
  for (let from = 0, given = 0, wanted = expected; given < rows.length; wanted *= 8) {
    let to = from;
    while (given < Math.min(wanted, rows.length)) given += counts[to++] ?? 0;
    yield* groupsWithin(rows, distances, from, to);
    from = to;
  }
}

function groupsWithin(
  rows: Int32Array,
  distances: Uint16Array,
  from: number,
  to: number,
): number[][] {
  const groups = Array.from({ length: to - from }, (): number[] => []);
  for (let at = 0; at < distances.length; at++) {
    const distance = distances[at] ?? 0;
    if (distance < to && distance >= from) groups[distance - from]?.push(rows[at] ?? 0);
  }
  return groups;
}

function countsOf(distances: Uint16Array, greatest: number): Int32Array {
  const counts = new Int32Array(greatest + 1);
  for (let at = 0; at < distances.length; at++) {
    const distance = distances[at] ?? 0;
    counts[distance] = (counts[distance] ?? 0) + 1;
  }
  return counts;
}
