import fc from 'fast-check';
import { expect, it } from 'vitest';
import { groupsByDistance, signsOf } from './signs.js';

it('gives every row once, grouped by how many signs differ, the fewest first, at any width', () => {
  const vectorsOf = (width: number) =>
    fc.array(fc.array(fc.constantFrom(-1, 1), { minLength: width, maxLength: width }), {
      minLength: 2,
    });
  const check = ([query = [], ...vectors]: number[][], expected: number) => {
    const signs = Int32Array.from(
      vectors.flatMap((vector) => [...signsOf(Float32Array.from(vector))]),
    );
    const distances = vectors.map(
      (vector) => vector.filter((value, at) => value !== query[at]).length,
    );
    const rows = [...vectors.keys()];
    const groups = groupsByDistance(
      signs,
      Int32Array.from(rows),
      Float32Array.from(query),
      expected,
    );
    expect([...groups].filter(({ length }) => length > 0)).toEqual(
      [...new Set(distances)]
        .sort((a, b) => a - b)
        .map((each) => rows.filter((row) => distances[row] === each)),
    );
  };
  const anyVectors = fc.integer({ min: 1, max: 400 }).chain(vectorsOf);
  fc.assert(fc.property(anyVectors, fc.integer({ min: 1, max: 5 }), check), { seed: 1 });
});
