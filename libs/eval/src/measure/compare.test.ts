import { describe, expect, it } from 'vitest';
import { compare } from './compare.js';
import { DEPTHS, row } from './rows.fixtures.js';
import { bootstrap, percentile, spread } from './statistics.js';

describe('a comparison', () => {
  const first = [
    row('1', 'a', 'a'),
    row('2', 'a', 'x'),
    row('3', 'a', 'x', { kind: 'z' }),
    row('4', '', ''),
  ];
  const second = [
    row('4', '', '', { tokens: 2 }),
    row('3', 'a', 'a'),
    row('2', 'a', 'a'),
    row('1', 'a', 'x'),
  ];
  const { overall, byKind } = compare(first, second, DEPTHS);

  it('pairs each question with itself, and counts wins and losses by kind', () => {
    expect(overall['recall@2']).toMatchObject({
      questions: 3,
      first: 1 / 3,
      second: 2 / 3,
      wins: 2,
      losses: 1,
    });
    expect(byKind).toMatchObject({
      k: { difference: 0, wins: 1, losses: 1 },
      z: { difference: 1, interval: null },
    });
  });

  it('takes fewer tokens for a win, and has no figure that no question has', () => {
    expect(overall).toMatchObject({
      tokens: { difference: -2, wins: 1, losses: 0 },
      accuracy: null,
    });
  });
});

describe('statistics', () => {
  it('give a bootstrap interval that is near the normal one, and the same for a seed', () => {
    const numbers = Array.from({ length: 400 }, (_, index) => index % 2);
    const [low, high] = bootstrap(numbers, 1)!;
    // The standard error is 0.5 / 20.
    expect(low).toBeCloseTo(0.5 - 1.96 * 0.025, 2);
    expect(high).toBeCloseTo(0.5 + 1.96 * 0.025, 2);
    const uneven = numbers.map((_, index) => Math.sqrt(index));
    expect(bootstrap(uneven, 1)).toEqual(bootstrap(uneven, 1));
    expect(bootstrap(uneven, 2)).not.toEqual(bootstrap(uneven, 1));
  });

  it("give percentiles by rank, and a sample's deviation", () => {
    const twenty = Array.from({ length: 20 }, (_, index) => 20 - index);
    expect([percentile(twenty, 0.5), percentile(twenty, 0.95), percentile([], 0.5)]).toEqual([
      10,
      19,
      null,
    ]);
    expect(spread([1, null, 2, 3])).toMatchObject({ mean: 2, deviation: 1 });
    expect([spread([1])?.deviation, spread([null])]).toEqual([null, null]);
  });
});
