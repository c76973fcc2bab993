import { describe, expect, it } from 'vitest';
import { answerWords, citedBy, precisionAt, recallAt } from './retrieval.js';
import { DEPTHS, result, row } from './rows.fixtures.js';
import { depthsOf } from './rows.js';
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
