import { describe, expect, it } from 'vitest';
import { PAIR_SETS } from './pairs/index.js';
import { ROUTES, scoreOf, yieldsAMemory } from './score-pairs.js';
import { STATEMENTS } from './statements.fixtures.js';

describe.each(PAIR_SETS)('the %s set of pairs', (_, pairs) => {
  it.each(ROUTES)('has four updates in five linked and no coexisting fact retired: %s', (route) => {
    const { updates, missed, retired } = scoreOf(pairs, route);
    expect(retired).toEqual([]);
    expect(missed.length / updates).toBeLessThanOrEqual(0.2);
  });
});

it('keeps every plain statement that deserves a memory', () => {
  expect(STATEMENTS.filter((text) => !yieldsAMemory(text))).toEqual([]);
});
