import { expect, it } from 'vitest';
import { accuracyOf, summariseAnswers, type Verdict } from './answers.js';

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
