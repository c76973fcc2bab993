import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { identify } from './identify.js';

/** Sends requests of space-separated messages with no id or time, and returns what is stored. */
function storedAfter(...requests: string[]) {
  const stored: string[] = [];
  for (const request of requests) {
    const words = request.split(' ');
    const identities = identify(
      words.map((fingerprint) => ({ key: null, fingerprint, inSequence: true })),
      { keys: new Map(), fingerprints: new Map(stored.entries()), length: stored.length },
    );
    stored.push(...words.filter((_, index) => identities[index] === 'new'));
  }
  return stored.join(' ');
}

describe('messages with neither id nor time', () => {
  it.each([
    ['a whole history again', ['a b c', 'a b c'], 'a b c'],
    ['a growing history', ['a', 'a b', 'a b c'], 'a b c'],
    ['a sliding window', ['a b c', 'c d', 'c d e'], 'a b c d e'],
    ['an older part again', ['a b c d', 'b c'], 'a b c d'],
    ['a second yes', ['q yes', 'q yes r yes'], 'q yes r yes'],
    ['a second yes in a new turn', ['q yes', 'r yes'], 'q yes r yes'],
    ['a return to an earlier value', ['turin', 'basel', 'turin'], 'turin basel turin'],
    ['an edited history', ['a b c', 'a b x', 'a b x y'], 'a b c x y'],
    ['a compacted history', ['a b c d', 'sum c d e', 'sum c d e f'], 'a b c d sum e f'],
  ])('stores each once given %s', (_, requests, expected) => {
    expect(storedAfter(...requests)).toBe(expected);
  });

  it('stores any history exactly, however often its beginnings are sent', () => {
    const history = fc.array(fc.constantFrom('yes', 'no', 'ok'), { minLength: 1, maxLength: 12 });
    fc.assert(
      fc.property(history, fc.array(fc.integer({ min: 1, max: 12 })), (words, cuts) => {
        const whole = words.join(' ');
        const beginnings = cuts.sort((a, b) => a - b).map((cut) => words.slice(0, cut).join(' '));
        expect(storedAfter(...beginnings, whole, whole)).toBe(whole);
      }),
      { seed: 11 },
    );
  });
});

describe('messages with a key', () => {
  it('tells a duplicate from a revision, within one request too', () => {
    const message = (key: string, fingerprint: string) => ({ key, fingerprint, inSequence: true });
    const known = { keys: new Map([['1', ['old']]]), fingerprints: new Map(), length: 1 };
    expect(
      identify(
        [message('1', 'old'), message('1', 'new'), message('2', 'old'), message('2', 'old')],
        known,
      ),
    ).toEqual(['duplicate', 'revision', 'new', 'duplicate']);
  });
});
