import { expect, it } from 'vitest';
import { digitsOf } from './numbers.js';
import { sentencesOf } from './sentences.js';

it.each([
  [['The timeout is 500 ms.', 'The port is 8080.']],
  [['I said no.', 'I live in Oslo.']],
  [['I live at No. 5 with Ms. Rossi.', 'She is a vet.']],
])('ends a sentence at a stop that abbreviates nothing: %j', (sentences) => {
  expect(sentencesOf(sentences.join(' ')).map(({ text }) => text)).toEqual(sentences);
});

it.each([
  ['twenty-one', '21'],
  ['twelve', '12'],
  ['fifty-fifty', null],
  ['two-three', null],
])('reads %s as %s', (word, digits) => {
  expect(digitsOf(word)).toBe(digits);
});
