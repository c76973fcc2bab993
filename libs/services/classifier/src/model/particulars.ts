import { normaliseValue, truncate } from '#domain';

const MAX_TEXT: number = 2_000;
const UNSPACED: RegExp = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;
/** Short words are mostly grammar, and the first few letters of the rest survive inflection. */
const STEM = { shortest: 4, length: 5 } as const;

function wordsOf(text: string): string[] {
  return normaliseValue(truncate(text, MAX_TEXT)).match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** The numbers, dates, identifiers and names in a statement, apart from its subject. */
export function particularsOf(content: string, subject: string): Set<string> {
  const text = truncate(content, MAX_TEXT);
  const numbers = normaliseValue(text).match(/\p{N}+(?:[.:]\p{N}+)*/gu) ?? [];
  const opening = /^(?:the|an?|my|our|i|we)\b/i.exec(text)?.[0] ?? '';
  const names = text.slice(opening.length).match(/\p{Lu}[\p{L}\p{N}]*|\p{L}\p{N}+/gu) ?? [];
  const own = new Set(['i', 'user', ...subject.toLowerCase().split(/[^\p{L}\p{N}]+/u)]);
  const all = [...numbers, ...names].map((word) => word.toLowerCase());
  return new Set(all.filter((word) => !own.has(word)));
}

/** Whether `content` names or counts something that `other` does not. */
export function addsParticulars(content: string, other: string, subject: string): boolean {
  const theirs = new Set([...particularsOf(other, subject), ...wordsOf(other)]);
  return [...particularsOf(content, subject)].some((word) => !theirs.has(word));
}

/** Whether every word of `value` is in `text`, in some inflection. */
export function mentions(text: string, value: string): boolean {
  if (UNSPACED.test(value)) return text.toLowerCase().includes(value);
  const said = new Set(wordsOf(text).map(stemOf));
  const wanted = wordsOf(value);
  return wanted.length > 0 && wanted.every((word) => said.has(stemOf(word)));
}

/** The stems of the words that carry a text's meaning; in an unspaced script, pairs of characters. */
export function termsOf(text: string): Set<string> {
  return new Set(
    wordsOf(text).flatMap((word) => {
      if (UNSPACED.test(word)) return Array.from(word, (_, i) => word.slice(i, i + 2));
      return word.length >= STEM.shortest && word !== 'user' ? [stemOf(word)] : [];
    }),
  );
}

function stemOf(word: string): string {
  if (/\p{N}/u.test(word)) return word;
  return word.replace(/(?<=...)(?:ing|ed|e?s|e)$/, '').slice(0, STEM.length);
}
