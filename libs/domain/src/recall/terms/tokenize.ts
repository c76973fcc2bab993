import { fold } from './fold.js';
import { stem } from './stem.js';

const UNSPACED_LETTER = String.raw`(?=[\p{L}\p{M}])[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]`;
const UNSPACED_RUN = new RegExp(`((?:${UNSPACED_LETTER}){1,1024})`, 'u');
/** One of these is a word, or a whole syllable, and so may be searched for alone. */
const STANDS_ALONE = /^[\p{sc=Han}\p{sc=Hangul}]$/u;

/** A word, an identifier such as `src/main.ts` or `c++`, or an emoji. The bounds cap a term. */
const TOKEN =
  /[\p{L}\p{N}\p{M}]{1,64}(?:[-._/\\:@'][\p{L}\p{N}\p{M}]{1,64}){0,15}(?:(?<=\p{L})(?:\+\+|#))?|\p{Extended_Pictographic}/gu;
const PLAIN = /^(?:[\p{L}\p{M}]+|\p{N}+|\p{Extended_Pictographic})$/u;
const CONTRACTION = /'(?:s|m|d|re|ve|ll)$/;
const HYPHENATED = /^[\p{L}-]+$/u;
const VERSION_PREFIX = /^v(?=\d)/;
const PART = /[\p{L}\p{N}\p{M}]+(?:\+\+|#)?/gu;
const AMOUNT_OR_MODEL = /^(?:(\d+)(\p{L}+)|(\p{L}+)(\d+))$/u;

/**
 * The terms of a text, in order, for index and query alike. No character is syntax. An identifier
 * gives itself and its parts; a script without spaces gives overlapping pairs of letters.
 */
export function tokenize(text: string): string[] {
  return wordsOf(text).map(stem);
}

/** The same terms before stemming. */
export function wordsOf(text: string): string[] {
  const words: string[] = [];
  for (const [index, run] of fold(text).split(UNSPACED_RUN).entries()) {
    if (index % 2 === 1) words.push(...letterPairs(run));
    else {
      for (const token of run.match(TOKEN) ?? []) {
        if (PLAIN.test(token)) words.push(token);
        else words.push(...formsOf(token.replace(CONTRACTION, '')));
      }
    }
  }
  return words;
}

export function isLoneLetter(term: string): boolean {
  return STANDS_ALONE.test(term);
}

function letterPairs(run: string): string[] {
  const letters = Array.from(run);
  if (letters.length === 1) return letters;
  return letters.flatMap((letter, index) => {
    const next = letters[index + 1];
    return [...(isLoneLetter(letter) ? [letter] : []), ...(next ? [letter + next] : [])];
  });
}

function formsOf(token: string): Set<string> {
  if (token.endsWith("n't")) return new Set(['not']);
  const whole = HYPHENATED.test(token) ? token.replaceAll('-', '') : token;
  const segments = token.split(/[/\\@:]/).map((segment) => segment.replace(VERSION_PREFIX, ''));
  const parts = (token.match(PART) ?? []).flatMap((part) => {
    const [, amount, unit, model, number] = AMOUNT_OR_MODEL.exec(part) ?? [];
    return [part, amount ?? model ?? part, unit ?? number ?? part];
  });
  return new Set([whole, ...(HYPHENATED.test(token) ? [] : segments), ...parts]);
}
