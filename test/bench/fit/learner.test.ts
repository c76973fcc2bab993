import { expect, it } from 'vitest';
import { fitWeights } from './learner.js';

it('recovers the weights by which the evidence was drawn, and gives noise none', () => {
  let seed = 1;
  const random = () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
  const examples = Array.from({ length: 1500 }, () => {
    const all = Array.from({ length: 12 }, () => [random(), random(), random()]);
    // The largest of the scores with Gumbel noise is a draw from their softmax.
    const scores = all.map(([a, b]) => 3 * a! - 1.5 * b! - Math.log(-Math.log(random())));
    const rows = all.map((degrees, at) => ({
      message: String(at),
      isEvidence: scores[at] === Math.max(...scores),
      degrees,
      offset: 0,
    }));
    return { rows, share: 1 };
  });
  expect(fitWeights(examples, 3)).toEqual([
    expect.closeTo(3, 0),
    expect.closeTo(-1.5, 0),
    expect.closeTo(0, 0),
  ]);
});
