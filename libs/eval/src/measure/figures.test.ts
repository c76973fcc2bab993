import { describe, expect, it } from 'vitest';
import { accuracyOf, summariseAnswers, type Verdict } from './answers.js';
import { compare } from './compare.js';
import { answerWords, citedBy, precisionAt, recallAt } from './retrieval.js';
import { DEPTHS, result, row } from './rows.fixtures.js';
import { depthsOf } from './rows.js';
import { bootstrap, percentile, spread } from './statistics.js';
import { summarise } from './summary.js';

describe('recall and precision', () => {
  const cited = citedBy([result('', ['a', 'b']), result('', ['a']), result('', ['c', 'd'])]);

  it('count distinct messages, not results', () => {
    expect(cited).toEqual(['a', 'b', 'c', 'd']);
    expect([2, 3, 9].map((k) => recallAt(k, cited, ['c', 'z', 'c']))).toEqual([0, 0.5, 0.5]);
    expect([2, 3, 9].map((k) => precisionAt(k, cited, ['c', 'z']))).toEqual([0, 1 / 3, 1 / 4]);
  });

  it('are 0 when nothing came back, and unknown without evidence', () => {
    expect([recallAt(5, [], ['a']), precisionAt(5, [], ['a'])]).toEqual([0, 0]);
    expect([recallAt(5, cited, []), precisionAt(5, cited, [])]).toEqual([null, null]);
  });

  it('are averaged over the questions that have evidence', () => {
    expect(
      summarise([row('1', 'ab', 'xa'), row('2', 'a', 'a'), row('3', '', 'a')], DEPTHS),
    ).toMatchObject({
      questions: 3,
      withEvidence: 2,
      recall: { 1: 0.5, 2: 0.75 },
      precision: { 1: 0.5, 2: 0.75 },
    });
  });

  it('are judged at 10, or else at the greatest depth', () => {
    expect([depthsOf().k, depthsOf([30, 3, 3])]).toEqual([10, { ks: [3, 30], k: 30 }]);
  });
});

describe('answer words', () => {
  const question = (text: string | null) => ({
    answer: 'Red, and a blue kite',
    evidence: [{ id: 'a', text }],
    isAnswerable: true,
  });

  it('are those that the evidence holds, in the first 8,000 characters', () => {
    const results = [result('RED'), result(`${'x'.repeat(8000)} kite`)];
    expect(answerWords(results, question('My kite is red.'))).toBe(0.5);
    expect(answerWords(results, question('Nothing of it.'))).toBeNull();
  });

  it("are all of the answer's when the file does not hold the evidence", () => {
    expect(answerWords([result('blue kite')], question(null))).toBe(2 / 5);
  });
});

const answered = (isAnswerable: boolean, ...verdicts: Verdict[]) => ({
  isAnswerable,
  answers: verdicts.map((verdict) => ({ verdict, answer: '', reason: 'why' })),
});

it('scores each run apart, and takes an unjudged answer for neither right nor wrong', () => {
  const rows = [
    answered(true, 'right', 'right'),
    answered(true, 'abstained', 'unjudged'),
    answered(false, 'abstained', 'wrong'),
  ];
  expect(summariseAnswers(rows)).toMatchObject({
    accuracy: { mean: 0.75, runs: [0.5, 1] },
    wrongAbstention: { runs: [0.5, 0] },
    rightAbstention: { runs: [1, 0] },
    unjudged: 1,
    failures: { why: 1 },
  });
  expect(rows.map(accuracyOf)).toEqual([1, 0, null]);
});

it('has no accuracy when nothing was judged', () => {
  expect(summariseAnswers([answered(true, 'unjudged')])).toMatchObject({
    accuracy: null,
    unjudged: 1,
  });
});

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
