import { isFunctionWord } from '../recall/terms/function-words.js';
import { stem } from '../recall/terms/stem.js';
import { wordsOf } from '../recall/terms/tokenize.js';
import { UNNAMED_HUMAN } from '../write/turn.js';

/** The words that tell one text from another. */
export function tellingWordsOf(texts: readonly string[]): Set<string> {
  const words = texts
    .flatMap(wordsOf)
    .filter((word) => !isFunctionWord(word) && word !== UNNAMED_HUMAN);
  return new Set(words.map(stem));
}

/**
 * Whether a text took a word from erased messages that it does not cite. A turn is read with those
 * before it, so "she is a vet" may have become a memory with the name that an erased turn gave.
 */
export function borrows(
  text: string,
  own: ReadonlySet<string>,
  erased: ReadonlySet<string>,
): boolean {
  return [...tellingWordsOf([text])].some((word) => erased.has(word) && !own.has(word));
}

export function withoutLinesHolding(text: string, erased: ReadonlySet<string>): string {
  const none = new Set<string>();
  return text
    .split('\n')
    .filter((line) => !borrows(line, none, erased))
    .join('\n');
}
