import { expect, it } from 'vitest';
import { CHANNELS as SEARCHED } from '#domain';
import { compare } from './compare.js';
import { CHANNELS } from './meanings.js';

it('sets each factor of the first result against that of the second, and leaves out the slight', () => {
  const differences = compare(
    { channels: {}, match: { key: 1.5, meaning: 1.2 }, adjustments: { strength: 1.031 } },
    { channels: {}, match: { meaning: 1.5 }, adjustments: { outdated: 0.5, strength: 1.03 } },
  );
  expect(differences).toEqual([
    { name: 'outdated', ratio: 2, isRivals: true },
    { name: 'key', ratio: 1.5, isRivals: false },
    { name: 'meaning', ratio: expect.closeTo(0.8), isRivals: false },
  ]);
});

it('has a column for every channel that recall searches', () => {
  expect(Object.keys(CHANNELS).sort()).toEqual([...SEARCHED].sort());
});
