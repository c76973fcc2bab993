import { truncate } from '../../text/clean-text.js';
import {
  ARTICLES,
  INTENSIFIERS,
  POSSESSIVES,
  PREPOSITIONS,
  PRESENT_ADVERBS,
} from '../grammar/function-words.js';
import { baseOf, singularOf } from '../grammar/inflect.js';
import { digitsOf } from '../grammar/numbers.js';
import { tokensOf } from '../grammar/tokens.js';
import { wordSet } from '../grammar/word-set.js';
import { has, isIn, plainWord } from '../grammar/words.js';
import type { Word, Words } from '../grammar/words.js';
import { UNNAMED_HUMAN } from '../turn.js';
import { hashOf } from './hash.js';
import { ATTRIBUTES, KEY_SYNONYMS, SYNONYMS } from './lexicon/attributes.js';

const MAX_KEY_LENGTH = 120;
const MAX_VALUE_LENGTH = 500;
const SPEAKER = wordSet('i me we us myself they them themselves user');
const AGREEING = wordSet('am is are has does');
const SAYS_WHICH_ONE = wordSet('new current own this');

function normalWord(word: Word): string {
  if (word.date) return word.date.date;
  const text = word.lower.normalize('NFKC').replace(/^["“'‘`]|["”'’`]$/g, '');
  if (isIn(word, SPEAKER)) return 'user';
  if (isIn(word, AGREEING)) return baseOf(text);
  return digitsOf(text) ?? (text === 'were' ? 'was' : text);
}

function carriesMeaning(word: Word, i: number, words: Words): boolean {
  // A sign counts when it is no mere punctuation: "x > 5" is not "x < 5".
  if (has(word, 'Sign') || /^\p{P}+$/u.test(word.text)) return !/^\p{P}+$/u.test(word.text);
  // "Plan A" is not "Plan".
  if (word.text === 'A' && (i > 0 || has(word, 'Name'))) return true;
  if (isIn(word, PREPOSITIONS) && /^(?:on|in|at)$/.test(word.lower) && has(words[i + 1], 'When'))
    return false;
  const empty = [ARTICLES, POSSESSIVES, INTENSIFIERS, PRESENT_ADVERBS].some((set) =>
    isIn(word, set),
  );
  const legalForm = has(words[i - 1], 'Name') && /^(?:inc|ltd|llc|gmbh|corp|plc)$/.test(word.lower);
  return !empty && !legalForm && word.lower !== "user's";
}

/** Equal for two wordings that differ only in person, case, articles or how numbers are written. */
export function valueOf(words: Words): string {
  return words
    .filter(carriesMeaning)
    .map(normalWord)
    .join(' ')
    .replace(/(?<=\d) (?=[ap]m\b)/g, '');
}

/** The nouns of a phrase as they go into a key. */
export function keyWordsOf(words: Words): string[] {
  return words
    .filter((word, i) => carriesMeaning(word, i, words) && !isIn(word, SAYS_WHICH_ONE))
    .map((word) => {
      const bare = normalWord(word).replace(/'s?$/, '');
      const noun = has(word, 'Name') ? bare : singularOf(bare);
      return SYNONYMS.get(noun) ?? noun;
    });
}

/** The same words give the same key, whether the attribute was said as a noun or worked out. */
export function keyOf(parts: readonly string[]): string {
  const last = parts.at(-1) ?? '';
  const dotted = parts.length > 1 && ATTRIBUTES.has(last);
  const key = normaliseTopicKey(
    dotted ? `${parts.slice(0, -1).join('_')}.${last}` : parts.join('_'),
  );
  return KEY_SYNONYMS.get(key) ?? key;
}

export function normaliseTopicKey(key: string): string {
  const plain = truncate(key.normalize('NFKC').toLowerCase().trim(), MAX_KEY_LENGTH);
  return plain.split(/\s+/).join('_') || 'note';
}

export function normaliseValue(value: string): string {
  if (value.length > MAX_VALUE_LENGTH) return hashOf(value.trim());
  const words = tokensOf(value).map(({ text }) => plainWord(text));
  return valueOf(words) || value.trim().toLowerCase();
}

/** Names keep their case. Every way to say "the speaker" becomes one. */
export function normaliseSubject(subject: string): string {
  const plain = subject
    .normalize('NFKC')
    .replaceAll('’', "'")
    .split(/\s+/)
    .filter(Boolean)
    .join(' ');
  if (/^(?:(?:the )?(?:user|speaker|human)|i|me|myself|we|)$/i.test(plain)) return UNNAMED_HUMAN;
  if (/^(?:the )?assistant$/i.test(plain)) return 'assistant';
  return plain.replace(/^(?:(?:the )?user's|my|our) /i, `${UNNAMED_HUMAN}'s `).replace(/^the /, '');
}
