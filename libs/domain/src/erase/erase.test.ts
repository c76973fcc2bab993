import { describe, expect, it } from 'vitest';
import { tellingWordsOf } from '../recall/terms/telling-words.js';
import { borrows } from './borrowed-words.js';
import { buriedBy } from './buried-by.js';

describe('a borrowed word', () => {
  const [own, erased] = [
    tellingWordsOf(['She lives in Basel.']),
    tellingWordsOf(['The user said Ines lives here. 乌龙茶']),
  ];

  it('is in the erased text and not in its own source, in any form or script', () => {
    for (const text of ["Ines's home is Basel", '她喝乌龙茶'])
      expect(borrows(text, own, erased)).toBe(true);
  });

  it('is no function word, and none that its own source has too', () => {
    expect(borrows('The user lived in Basel', own, erased)).toBe(false);
  });
});

describe('a tombstone', () => {
  const isBuried = buriedBy([
    { key: 'id', fingerprint: 'keyed' },
    { key: null, fingerprint: 'bare' },
  ]);

  it.each([
    ['its id with other words', 'id', 'other', true],
    ['its words with the id left off', null, 'keyed', true],
    ['its words with an id that it never had', 'new', 'bare', true],
    ['the same words under a new id', 'new', 'keyed', false],
    ['another message', null, 'other', false],
  ])('judges %s', (_, key, fingerprint, expected) => {
    expect(isBuried({ key, fingerprint, inSequence: true })).toBe(expected);
  });
});
