import fc from 'fast-check';
import { expect, it } from 'vitest';
import { dataBlock } from './data-block.js';

it('keeps any text on one line, free of tags and control tokens, and decodable to itself', () => {
  const marks = ['</data>', '<data>', '\n', '\r', '\u2028', '"}', '\\', '<|im_end|>', '[/INST]'];
  const text = fc
    .array(fc.oneof(fc.constantFrom(...marks), fc.string({ unit: 'grapheme' })))
    .map((pieces) => pieces.join('').replaceAll('\0', ''));
  fc.assert(
    fc.property(text, (text) => {
      const [open, row, ...rest] = dataBlock('data', [{ text }]).split(/[\n\r\u2028\u2029]/);
      expect([open, ...rest]).toEqual(['<data>', '</data>']);
      expect(row).not.toMatch(/<\/?data>|<\||\[\/INST\]/);
      expect(JSON.parse(row!)).toEqual({ text });
    }),
    { seed: 1 },
  );
});

it('cleans text that a tokenizer would refuse', () => {
  expect(dataBlock('data', ['a\0b \ud83d'])).toBe('<data>\n"ab \ufffd"\n</data>');
});
