import { LRUCache } from 'lru-cache';
import type { Moment } from '#contracts';
import { wordsOf as plainWordsOf } from '../../recall/terms/tokenize.js';
import { truncate } from '../../text/clean-text.js';
import { hashOf } from '../../write/classify/hash.js';
import { asSpeaker } from '../../write/classify/first-person.js';
import { type Statement, statementOf } from '../../write/classify/statement.js';
import { parseClause } from '../../write/grammar/clause.js';
import { INTENSIFIERS, NEGATIONS, PRESENT_ADVERBS } from '../../write/grammar/function-words.js';
import { isEnglish } from '../../write/grammar/language.js';
import { digitsOf } from '../../write/grammar/numbers.js';
import { MAX_SENTENCE_LENGTH, sentencesOf } from '../../write/grammar/sentences.js';
import { has, isIn, type Word, type Words, wordsOf } from '../../write/grammar/words.js';
import { FILLERS, termOf } from './lexicon.js';
import { type Mention, namesIn, themesIn } from './mentions.js';

/** A memory's words, parsed, with whom they are about read as "I". */
export interface Wording {
  /** Empty for text that the grammar cannot read: in another language, or very long. */
  readonly words: Words;
  /** Null unless it is one sentence with a verb. */
  readonly statement: Statement | null;
  /** What carries its meaning, in the order subject, verb, rest. Negations are counted apart. */
  readonly terms: readonly string[];
  readonly negations: number;
  readonly names: readonly Mention[];
  readonly themes: readonly Mention[];
  /** Numbers, dates and identifiers, in order. */
  readonly figures: readonly string[];
}

const MAX_UNREAD_LENGTH: number = 2_000;
/** A run compares each memory with several others, and tagging is most of its cost. */
const READ = new LRUCache<string, Wording>({ max: 2_000 });

export function wordingOf(content: string, self: string, said: Moment): Wording {
  if (content.length > MAX_SENTENCE_LENGTH || !isEnglish(content)) return unread(content);
  const key = JSON.stringify([content, self, said]);
  const wording = READ.get(key) ?? read(content, self, said);
  READ.set(key, wording);
  return wording;
}

function unread(content: string): Wording {
  const terms = plainWordsOf(truncate(content, MAX_UNREAD_LENGTH));
  const figures = terms.filter((term) => /\p{N}/u.test(term));
  // What is not read may differ, so only the very same text is like it.
  if (content.length > MAX_UNREAD_LENGTH) figures.push(hashOf(content));
  return { words: [], statement: null, terms, negations: 0, names: [], themes: [], figures };
}

function read(content: string, self: string, said: Moment): Wording {
  const sentences = sentencesOf(content).map(({ text }) =>
    asSpeaker(wordsOf(text.replace(/[.!]$/, ''), said), self),
  );
  const words = sentences.flat();
  const clause = sentences.length === 1 ? parseClause(words) : null;
  const ordered = clause
    ? [
        ...clause.subject,
        ...clause.verbs.filter((word) => !isAuxiliary(word, clause.verbs)),
        ...clause.rest,
        ...clause.lead,
      ]
    : words;
  return {
    words,
    statement: clause && statementOf(clause, self),
    terms: termsIn(ordered),
    negations: words.filter(isNegation).length,
    names: namesIn(words),
    themes: themesIn(words),
    figures: ordered.filter((word) => has(word, 'Number', 'When', 'Code')).map(normalOf),
  };
}

function isAuxiliary(word: Word, verbs: Words): boolean {
  return word !== verbs.at(-1) && /^(?:have|has|had|used|going|to|will)$/.test(word.lower);
}

function isNegation(word: Word): boolean {
  return isIn(word, NEGATIONS) || /^(?:no|none|neither|nobody|nothing)$/.test(word.lower);
}

export function termsIn(words: Words): string[] {
  return words
    .filter((word, i) => {
      if (has(word, 'Sign')) return !/^\p{P}+$/u.test(word.text);
      if (has(word, 'Name')) return true;
      // "Likes to run" is "likes running"; "on" that ends a phrase is a state.
      if (word.lower === 'to') return !has(words[i + 1], 'Verb');
      if (/^(?:on|in)$/.test(word.lower)) return i === words.length - 1;
      const isEmpty = [FILLERS, INTENSIFIERS, PRESENT_ADVERBS].some((set) => isIn(word, set));
      return !isEmpty && !isNegation(word);
    })
    .map(normalOf);
}

export function normalOf(word: Word): string {
  if (word.date) return word.date.date;
  const bare = word.lower.replace(/'s?$/, '').replace(/^["“'‘`]|["”'’`]$/g, '');
  return (
    digitsOf(bare) ?? (has(word, 'Name', 'Code') ? bare : termOf(bare.replace(/^ha[sd]$/, 'have')))
  );
}
