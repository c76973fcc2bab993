import { isFramingWord, isFunctionWord } from '../recall/terms/function-words.js';
import { stem } from '../recall/terms/stem.js';
import { codePointBoundary, truncate } from '../text/clean-text.js';

export interface Remark {
  readonly isByPerson: boolean;
  readonly text: string;
}

const MAX_QUERY_LENGTH: number = 1000;
const MAX_BORROWED: number = 8;
/** A turn with more words of its own says what it is about, whatever pronouns it has. */
const SELF_CONTAINED_WORDS: number = 7;
const POINTS_BACK: RegExp =
  /\b(?:he|him|his|she|her|hers|it|its|they|them|their|theirs|there|those|these|the (?:same|other|former|latter)|(?:that|this|which|first|second|last) one)\b|\b(?:that|this|one|then|too|instead|else)\b(?=\s*(?:[?.!,]|$|is\b|was\b))/i;
const GOES_ON: RegExp = /^\W*(?:and|but|or|so|also|(?:what|how) about|what if|why(?: not)?\W*$)/i;
const WORD: RegExp = /[\p{L}\p{N}]+(?:[-._/][\p{L}\p{N}]+)*/gu;
const NAME: RegExp = /(?<=[\p{L},] )\p{Lu}\p{L}+/gu;

/**
 * The last turn, with what it leaves to be understood from those before it. A wrong guess at a
 * pronoun would lose the search, so the likely referents are added and none is put in its place.
 */
export function standaloneQuery(last: string, earlier: readonly Remark[]): string {
  const asked = bothEnds(last.trim());
  if (!leansOnEarlier(asked)) return asked;
  const borrowed = new Map<string, string>();
  const own = new Set(wordsIn(asked).map(keyOf));
  for (const { isByPerson, text } of earlier.toReversed()) {
    const said = bothEnds(text);
    // The assistant says much, so only its names count.
    const words = wordsIn(isByPerson ? said : (said.match(NAME) ?? []).slice(0, 3).join(' '));
    const names = new Set(said.match(NAME));
    words.sort((a, b) => Number(names.has(b)) - Number(names.has(a)));
    for (const word of words) if (!own.has(keyOf(word))) borrowed.set(keyOf(word), word);
    if (isByPerson && !leansOnEarlier(said)) break;
  }
  const words = [...borrowed.values()].slice(0, MAX_BORROWED);
  return words.length > 0 ? `${asked} (${words.join(' ')})` : asked;
}

function leansOnEarlier(text: string): boolean {
  const { length } = wordsIn(text);
  if (length >= SELF_CONTAINED_WORDS) return false;
  const isFragment = length <= 1 && !/\b(?:I|me|my|we|our)\b/i.test(text) && text.length < 30;
  return isFragment || POINTS_BACK.test(text) || GOES_ON.test(text);
}

function wordsIn(text: string): string[] {
  const whole = text.replace(/n['’]t\b|['’](?:s|m|d|re|ve|ll)\b/g, '');
  return (whole.match(WORD) ?? []).filter(
    (word) => !isFunctionWord(word.toLowerCase()) && !isFramingWord(word.toLowerCase()),
  );
}

function keyOf(word: string): string {
  return stem(word.toLowerCase());
}

/** What is asked about a long paste stands before it or after it. */
export function bothEnds(text: string, length = MAX_QUERY_LENGTH): string {
  if (text.length <= length) return text;
  const half = Math.floor(length / 2);
  return `${truncate(text, half)} … ${text.slice(codePointBoundary(text, text.length - half))}`;
}
