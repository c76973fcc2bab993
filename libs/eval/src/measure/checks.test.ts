import { describe, expect, it } from 'vitest';
import { baselineOf, checkBaseline } from './baseline.js';
import { checksOf } from './expectations.js';
import { result, row } from './rows.fixtures.js';
import type { Row } from './rows.js';

const results = [
  result('The user’s home is\nPorto.', ['new'], { score: 0.8 }),
  result('I live in Ghent.', ['old'], { outdated: true }),
  result('A fact.', [], { sources: [{ sessionId: 's', messageId: 'q', quote: 'a secret' }] }),
];

it.each([
  [{ texts: ["user's HOME is porto"] }, true],
  [{ texts: ['Ghent'] }, false],
  [{ texts: ['P.rto'] }, false],
  [{ messages: ['new'] }, true],
  [{ messages: ['old'] }, false],
  [{ notCurrent: ['Ghent'] }, true],
  [{ notCurrent: ['A fact'] }, false],
  [{ absent: ['Basel'] }, true],
  [{ absent: ['Ghent'] }, false],
  [{ absent: ['secret'] }, false],
  [{ nothingAbove: 0.8 }, true],
  [{ nothingAbove: 0 }, false],
])('at a depth of 1, whether %j is met is %s', (given, isMet) => {
  const none = { texts: [], messages: [], notCurrent: [], absent: [], nothingAbove: undefined };
  expect(checksOf({ k: 1, expect: { ...none, ...given } }, results)).toMatchObject([{ isMet }]);
});

const step = (isMet: boolean) => ({
  ...{ profile: 'p', key: 'ask: 3', place: '', query: '3', degraded: [], results: [] },
  checks: [{ expected: 'this', isMet }],
});
const outcome = (questions: Row[], isMet = true) => ({ questions, asks: [step(isMet)] });
const baseline = baselineOf(outcome([row('1', 'ab', 'ab'), row('2', 'cd', 'cxd')]), 2);

describe('a baseline', () => {
  it('records only what was recalled within its depth', () => {
    expect(baseline.known.map(({ recalled }) => recalled)).toEqual([['a', 'b'], ['c'], ['this']]);
  });

  it('names each lost fact, though the mean is what it was', () => {
    expect(
      checkBaseline(baseline, outcome([row('1', 'ab', 'axb'), row('2', 'cd', 'cd')])),
    ).toMatchObject({
      ...{ passed: false, checked: 4, lost: 1, gained: 1 },
      losses: [{ query: '1', lost: [{ name: 'b', rank: 3 }] }],
    });
  });

  it('tolerates a number or a share of losses, an expectation among them', () => {
    const worse = outcome([row('1', 'ab', 'a'), row('2', 'cd', 'c')], false);
    const tolerances = [{ facts: 1 }, { facts: 2 }, { share: 0.49 }, { share: 0.5 }];
    expect(tolerances.map((each) => checkBaseline(baseline, worse, each).passed)).toEqual([
      false,
      true,
      false,
      true,
    ]);
  });

  it('counts what was not asked for, and does not pass if that is everything', () => {
    expect(checkBaseline(baseline, outcome([row('1', 'a', 'a')]))).toMatchObject({
      passed: true,
      checked: 2,
      unchecked: 2,
    });
    expect(checkBaseline(baseline, { questions: [row('9', 'a', 'a')], asks: [] }).passed).toBe(
      false,
    );
  });
});
