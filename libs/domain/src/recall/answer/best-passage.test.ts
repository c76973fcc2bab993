import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { analyseQuery } from '../query/analyse-query.js';
import { bestPassage } from './best-passage.js';

const about = (query: string) =>
  analyseQuery(query, { speakers: [], reference: { at: 0, offsetMinutes: 0 } });
const filler = (sentences: number) => 'The boat sat by the quay. '.repeat(sentences);

describe('bestPassage', () => {
  it('leaves a short text as it is', () => {
    expect(bestPassage(' Short. ', about('boat'), 8)).toBe(' Short. ');
  });

  it('cuts a megabyte down to the sentences that match, and those that follow', () => {
    const text = `${filler(20_000)}The boat key is hidden. Try the blue pot. ${filler(20_000)}`;
    expect(bestPassage(text, about('Where is the boat key?'), 60)).toBe(
      '…The boat key is hidden. Try the blue pot.…',
    );
  });

  it('gives the start when nothing matches', () => {
    expect(bestPassage(`First. ${filler(10)}`, about('zebra'), 40)).toMatch(/^First\..*…$/);
  });

  it('finds a passage in text with no spaces or stops', () => {
    const text = `${'山水'.repeat(5000)}乌龙茶${'山水'.repeat(5000)}`;
    expect(bestPassage(text, about('乌龙茶'), 700)).toContain('乌龙茶');
  });

  it('keeps within the limit and never parts a character', () => {
    fc.assert(
      fc.property(
        fc.string({ unit: fc.constantFrom('🚣', 'a', ' ', '. '), maxLength: 60, size: 'max' }),
        fc.nat(30),
        (text, limit) => {
          const passage = bestPassage(text, about('🚣'), limit);
          return passage.length <= limit && passage.isWellFormed();
        },
      ),
      { seed: 1, numRuns: 500 },
    );
  });
});
