import { describe, expect, it } from 'vitest';
import { readyAt } from './pace.js';

const pace = { chunkCharacters: 100, quietMs: 30, maxMs: 300 };
const turn = (recordedAt: number, more = {}) => ({
  recordedAt,
  characters: 10,
  urgent: false,
  ...more,
});

describe('gathering ends', () => {
  it('when the session has gone quiet', () => {
    expect(readyAt([turn(1000), turn(1020)], pace)).toBe(1050);
  });

  it('when the first turn has waited long enough, however lively the session', () => {
    expect(readyAt([turn(1000), turn(1290)], pace)).toBe(1300);
  });

  it('at once when a chunk is full or a caller waits', () => {
    expect(readyAt([turn(1000), turn(1001, { characters: 90 })], pace)).toBe(0);
    expect(readyAt([turn(1000), turn(1001, { urgent: true })], pace)).toBe(0);
  });
});
