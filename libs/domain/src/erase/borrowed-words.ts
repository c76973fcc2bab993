import { tellingWordsOf } from '../recall/terms/telling-words.js';

/** How many turns before its own a turn is read with, and so may lend it a word. */
export const CONTEXT_TURNS: number = 6;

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
