import { capture, matches } from '../grammar/pattern.js';
import { has, type Words } from '../grammar/words.js';

/** Of "Ann told me that she has moved": Ann, and what she says of herself. */
export function ownNewsIn(words: Words): { teller: Words; news: Words } | null {
  const [teller, news] = capture(
    words,
    '* just? told|tells me|us that? he|she|they *',
    '* just? told|tells the? user that? he|she|they *',
  );
  const isNamed = teller?.every((word) => has(word, 'Name') && !has(word, 'Owner')) ?? false;
  return teller && news && isNamed && !matches(news, '*? if|might|may|would *?')
    ? { teller, news }
    : null;
}
