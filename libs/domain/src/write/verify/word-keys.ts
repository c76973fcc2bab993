import { isCommonWord } from '../grammar/inflect.js';
import { isClaim } from './comparison.js';
import { rootOf } from './lexicon/roots.js';
import { stemOf, tagsOf } from './lexicon/word-classes.js';
import type { Sentence } from './reading/sentences.js';
import { isCapitalised, isUnspaced, phraseAt } from './reading/words.js';
import type { Word } from './reading/words.js';

/** Keys under which forms of one word meet. With no stemmer for a language, its start must do. */
export function keysOf({ stem, role, text }: Word, english: boolean): string[] {
  if (role === 'number' || isUnspaced(stem)) return [stem];
  if (english)
    return stem.length > 5 && !/^\p{Lu}/u.test(text) ? [stem, `${stem.slice(0, 6)}…`] : [stem];
  const kept = /\p{sc=Hangul}/u.test(stem) ? 2 : 5;
  return [
    stem,
    ...[stem, stem.slice(0, -1), stem.slice(0, -2)]
      .filter((start) => start.length >= Math.min(3, kept))
      .map((start) => `${start.slice(0, kept)}…`),
  ];
}

/** The key that an English word shares with those derived from its root. */
export function kinOf(word: Word, english: boolean): string[] {
  return english && isClaim(word) && !isCapitalised(word) ? [`root ${rootOf(word.lower)}`] : [];
}

/** Chat cuts long words short: "uni", "prep". A start that is a word of its own is no clipping. */
export function clippingsOf(word: Word): string[] {
  if (!/^[a-z]{6,30}$/.test(word.text)) return [];
  return [3, 4, 5]
    .filter((length) => length + 3 <= word.lower.length)
    .map((length) => word.lower.slice(0, length))
    .filter((start) => tagsOf(start) === '' && !isCommonWord(start));
}

/** The stems that a word makes with its neighbours: "note book" and "note-book" are "notebook". */
export function compoundsAt(words: readonly Word[], at: number): string[] {
  return [at - 1, at].flatMap((start) => {
    const [first, second] = [words[start], words[start + 1]];
    return first && second && isClaim(first) && isClaim(second) && /^[ -]$/.test(second.gap)
      ? [stemOf(first.lower + second.lower)]
      : [];
  });
}

/** "At 7pm" is in the evening. With no "am" or "pm", seven o'clock may be either. */
export function partOfDay(word: Word, { quantities, words }: Sentence): string[] {
  const value = /^\d/.test(word.lower)
    ? quantities.find((one) => one.word === word)?.value
    : undefined;
  if (!value?.includes(':')) return [];
  const hour = Number.parseInt(value);
  if (hour >= 12) return [stemOf(hour < 17 ? 'afternoon' : 'evening')];
  return /^\S*\d ?a ?m\b/.test(phraseAt(words, words.indexOf(word), 3)) ? [stemOf('morning')] : [];
}
