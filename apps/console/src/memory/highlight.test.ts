import fc from 'fast-check';
import { expect, it } from 'vitest';
import { piecesOf, shortened } from './highlight.js';

const shown = (pieces: ReturnType<typeof piecesOf>) =>
  pieces.map(({ text, isQuoted }) => (isQuoted ? `«${text}»` : text)).join('');

it.each([
  ['I keep bees. And hens.', ['I keep bees.'], '«I keep bees.» And hens.'],
  ['Well, I  DON’T\nsmoke', ["i don't smoke"], 'Well, «I  DON’T\nsmoke»'],
  ['I left yesterday at six', ['left yesterday [2024-03-09] at six'], 'I «left yesterday at six»'],
  ['one two three', ['two three', 'one two'], '«one two»« three»'],
  ['I use c++', ['(.*)', 'rust'], 'I use c++'],
])('marks in %j the words of %j', (text, quotes, expected) => {
  expect(shown(piecesOf(text, quotes))).toBe(expected);
});

it('loses and repeats no character, whatever is quoted', () => {
  const text = fc.string({ unit: fc.constantFrom(...'ab .[É') });
  fc.assert(
    fc.property(text, fc.array(text), (message, quotes) => {
      expect(
        piecesOf(message, quotes)
          .map((piece) => piece.text)
          .join(''),
      ).toBe(message);
    }),
    { seed: 1 },
  );
});

it('shortens a long message to what stands beside its quotation', () => {
  const text = `${'a'.repeat(50)}123 bees 456${'z'.repeat(50)}`;
  expect(shown(shortened(piecesOf(text, ['bees']), 4))).toBe('…123 «bees» 456…');
  expect(shown(shortened(piecesOf(text, []), 4))).toBe('aaaa…');
});
