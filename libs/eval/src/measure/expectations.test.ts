import { expect, it } from 'vitest';
import { checksOf } from './expectations.js';
import { result } from './rows.fixtures.js';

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
  const none = { texts: [], messages: [], notCurrent: [], absent: [] };
  expect(checksOf({ k: 1, expect: { ...none, ...given } }, results)).toMatchObject([{ isMet }]);
});
