import { DETERMINERS, PREPOSITIONS } from '../grammar/function-words.js';
import { splitAt } from '../grammar/pattern.js';
import { has, isIn } from '../grammar/words.js';
import type { Words } from '../grammar/words.js';

/** The name that opens `words`, after any "the"; empty if there is none. */
export function leadingName(words: Words): Words {
  const rest = words[0]?.lower === 'the' ? words.slice(1) : words;
  const [name] = splitAt(rest, (word, i) => {
    const joins = i > 0 && /^(?:of|de|&|upon)$/.test(word.lower) && has(rest[i + 1], 'Name');
    return !has(word, 'Name') && !joins;
  });
  return name;
}

export function isName(words: Words): boolean {
  const name = leadingName(words);
  return name.length > 0 && name.at(-1) === words.at(-1);
}

/** The noun phrase that opens `words`, and what follows it. */
export function leadingPhrase(words: Words): [Words, Words] {
  return splitAt(words, (word, i) => {
    if (i === 0) return isIn(word, PREPOSITIONS);
    const closes = /^(?:and|or|that|named|called|daily|regularly|i|we)$/.test(word.lower);
    return closes || isIn(word, PREPOSITIONS) || isIn(word, DETERMINERS) || has(word, 'Sign');
  });
}

/** What follows the first of `prepositions` (written `a|b`) that `accepts` it. */
export function after(
  words: Words,
  prepositions: string,
  accepts: (rest: Words) => boolean = () => true,
): Words {
  const choices = prepositions.split('|');
  const at = words.findIndex(
    ({ lower }, i) => choices.includes(lower) && accepts(words.slice(i + 1)),
  );
  return at < 0 ? [] : words.slice(at + 1);
}

export function nameAfter(words: Words, prepositions: string): Words {
  return leadingName(after(words, prepositions, (rest) => leadingName(rest).length > 0));
}
