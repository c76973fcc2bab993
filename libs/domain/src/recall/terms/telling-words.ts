import { UNNAMED_HUMAN } from '../../write/turn.js';
import { isFunctionWord } from './function-words.js';
import { stem } from './stem.js';
import { wordsOf } from './tokenize.js';

/** The words that tell one text from another. */
export function tellingWordsOf(texts: readonly string[]): Set<string> {
  const words = texts
    .flatMap(wordsOf)
    .filter((word) => !isFunctionWord(word) && word !== UNNAMED_HUMAN);
  return new Set(words.map(stem));
}
