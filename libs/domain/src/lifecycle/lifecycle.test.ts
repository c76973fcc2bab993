import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { LifecycleSettings } from '#contracts';
import { DAY_MS } from '../time/moment.js';
import { fadeRuleOf, weakBefore } from './keeping.js';
import { nextRunOf } from './schedule.js';
import { strengthOf } from './strength.js';

const USUAL = LifecycleSettings.parse({});
const HOUR = 3_600_000;

it('calls an event weak on the very day that its strength falls under the threshold', () => {
  const instant = fc.integer({ min: 0, max: 2000 * DAY_MS });
  fc.assert(
    fc.property(
      instant,
      instant,
      fc.integer({ min: 1, max: 99 }),
      fc.integer({ min: 1, max: 400 }),
      (renewedAt, age, percent, event) => {
        const settings = LifecycleSettings.parse({
          archiveBelow: percent / 100,
          halfLifeDays: { event },
        });
        const now = renewedAt + age;
        const strength = strengthOf('event', renewedAt, now, settings.halfLifeDays);
        // A strength is rounded to thousandths.
        if (renewedAt < weakBefore(fadeRuleOf(settings), now))
          expect(strength).toBeLessThanOrEqual(settings.archiveBelow);
        else expect(strength).toBeGreaterThanOrEqual(settings.archiveBelow);
      },
    ),
    { seed: 7, numRuns: 500 },
  );
  expect(fadeRuleOf({ ...USUAL, archiveBelow: 0 }).kinds).toEqual([]);
});

describe('a profile with no run under way', () => {
  const QUIET = { memories: 0, importance: 0, hasOutcome: false };
  const SOME = { ...QUIET, memories: 2, importance: 1 };
  const rung = { at: 0, hasRung: true };

  it.each([
    ['has no alarm when nothing will ever fall due', { alarm: rung }, { at: null }],
    ['sleeps until the next thing does', { dueAt: 9 * HOUR, alarm: rung }, { at: 9 * HOUR }],
    ['waits its interval after a change', { news: SOME }, { at: HOUR }],
    [
      'is not put off by further changes',
      { news: SOME, alarm: { at: 5, hasRung: false } },
      { at: 5 },
    ],
    ['runs when its alarm has rung', { news: SOME, alarm: rung }, { trigger: 'schedule' }],
    [
      'does not wait once enough has happened',
      { news: { ...SOME, importance: 50 } },
      { trigger: 'importance' },
    ],
    [
      'learns from an outcome at once',
      { news: { ...QUIET, hasOutcome: true } },
      { trigger: 'outcome' },
    ],
  ])('%s', (_, state, intent) => {
    const whole = { news: QUIET, dueAt: null, alarm: null, ...state };
    expect(nextRunOf(whole, USUAL, 0)).toEqual(intent);
    expect(nextRunOf(whole, { ...USUAL, automatic: false }, 0)).toEqual({ at: null });
  });
});
