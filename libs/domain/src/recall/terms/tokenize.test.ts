import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { tokenize } from './tokenize.js';

describe('tokenize', () => {
  it.each([
    ['running', 'ran'],
    ['children', 'child'],
    ["Ana's", 'ana'],
    ['Ana’s', 'ANA'],
    ['Straße', 'strasse'],
    ['Łódź', 'lodz'],
    ['ｆｕｌｌ', 'full'],
    ['cafe\u0301', 'café'],
    ['İstanbul', 'istanbul'],
    ['ΟΔΟΣ', 'οδός'],
    ['كَتَبَ', 'كتب'],
  ])('gives %s and %s the same terms', (one, other) => {
    expect(tokenize(one)).toEqual(tokenize(other));
  });

  it.each([
    ['c++', 'c'],
    ['c#', 'c++'],
    ['Ines', 'in'],
    ['use', 'us'],
    ['one', 'on'],
    ['がく', 'かく'],
    ['कील', 'कल'],
  ])('keeps %s apart from %s', (one, other) => {
    expect(tokenize(one)).not.toContain(tokenize(other)[0]);
  });

  it.each([
    ['src/app/main.ts', ['src/app/main.ts', 'main.ts', 'app', 'main']],
    ['v1.2.3', ['1.2.3']],
    ['node@20.19', ['node', '20.19']],
    ['MAX_RETRY', ['max_retry', 'max']],
    ['e-mail', ['email', 'mail']],
    ['16GB', ['16gb', '16', 'gb']],
    ['C++20', ['c++']],
    ['用Rust写', ['用', 'rust', '写']],
    ['乌龙茶', ['乌龙', '龙茶', '茶']],
    ['my 🐝', ['🐝']],
  ])('finds in %s the terms %j', (text, terms) => {
    expect(tokenize(text)).toEqual(expect.arrayContaining(terms));
  });

  it('gives only well-formed terms for any text', () => {
    fc.assert(
      fc.property(fc.string({ unit: 'binary' }), (text) => {
        for (const term of tokenize(text)) expect(term !== '' && term.isWellFormed()).toBe(true);
      }),
      { seed: 1 },
    );
  });

  it.each(['a', 'a.', 'é', '\u0301\u0316', '茶', '𠮷', '1+'])(
    'cuts a megabyte of %j into short terms',
    (unit) => {
      const terms = tokenize(`x${unit.repeat(2 ** 20 / unit.length)}`);
      expect(terms.length).toBeGreaterThan(0);
      expect(terms.every(({ length }) => length <= 64)).toBe(true);
    },
  );
});
