import nlp from 'compromise/two';
import type { Moment } from '#contracts';
import { resolveDates } from '../../time/resolve-dates.js';
import type { ResolvedDate } from '../../time/resolve-dates.js';
import { SET_PHRASES } from './function-words.js';
import { baseOf, isCommonWord, singularOf } from './inflect.js';
import { digitsOf } from './numbers.js';
import { withPlainNames } from './plain-names.js';
import { withNounsMended } from './retag.js';
import { tokensOf } from './tokens.js';
import type { Token } from './tokens.js';
import { wordSet } from './word-set.js';

export interface Word extends Token {
  readonly lower: string;
  /** compromise's tags, and ours: Name, Number, When, Code, Quoted, Owner, Sign, Errand. */
  readonly tags: ReadonlySet<string>;
  readonly date?: ResolvedDate;
}
export type Words = readonly Word[];

const CALENDAR = wordSet(`
  monday tuesday wednesday thursday friday saturday sunday mondays tuesdays wednesdays thursdays
  fridays saturdays sundays january february march july september october november december`);
/** Common nouns of working life that the lexicon lacks, so that a capital would make them names. */
const WORKPLACE_NOUNS = wordSet(
  `standup stand-up retro prod staging payroll onboarding checkout backend frontend wifi wi-fi backup
  deploy deployment timeout demo login signup invoice refund ceo cto cfo coo vp`,
);

const TAKEN_BY_A_VERB = wordSet('me us my our your the a an');
const NAME_KINDS = ['Person', 'Place', 'City', 'Country', 'Region', 'Organization', 'Demonym'];

export function plainWord(text: string, ...tags: string[]): Word {
  return { text, lower: text.toLowerCase(), start: -1, end: -1, tags: new Set(tags) };
}

export function has(word: Word | undefined, ...tags: string[]): boolean {
  return word !== undefined && tags.some((tag) => word.tags.has(tag));
}

export function isIn(word: Word | undefined, set: ReadonlySet<string>): boolean {
  return word !== undefined && set.has(word.lower);
}

/** Joins the tokens of each date and each set phrase. */
function joinPhrases(text: string, dates: readonly ResolvedDate[]): Omit<Word, 'tags'>[] {
  const tokens = tokensOf(text);
  const lowers = tokens.map((token) => token.text.toLowerCase().replaceAll('’', "'"));
  const joined: Omit<Word, 'tags'>[] = [];
  let next = 0;
  for (const [i, token] of tokens.entries()) {
    if (i < next) continue;
    const date = dates.find(({ index }) => index === token.start);
    const length = date
      ? tokens.slice(i).filter(({ start }) => start < date.index + date.text.length).length
      : ([3, 2].find(
          (n) => i + n <= tokens.length && SET_PHRASES.has(lowers.slice(i, i + n).join('-')),
        ) ?? 1);
    const end = tokens[i + length - 1]?.end ?? token.end;
    const lower = lowers.slice(i, i + length).join('-');
    const whole = length > 1 ? text.slice(token.start, end) : token.text;
    joined.push({ text: whole, lower, start: token.start, end, ...(date && { date }) });
    next = i + length;
  }
  return joined;
}

/** A simple word that the tagger reads as it would this one, and never splits. */
function standIn({ text, lower, date }: Omit<Word, 'tags'>): string {
  if (date) return 'yesterday';
  if (SET_PHRASES.has(lower)) return 'now';
  if (digitsOf(lower) !== null) return '7';
  if (/^[a-z]{1,24}$/i.test(text)) return lower === 'i' ? 'I' : text;
  if (/^\p{L}.*'s?$/u.test(lower)) return 'her';
  return /^[a-z]+(?:-[a-z]+)+$/.test(text) ? 'wooden' : 'Xylo';
}

function ownTags(word: Omit<Word, 'tags'>, tagged: ReadonlySet<string>, opens: boolean): string[] {
  const { text, lower } = word;
  if (word.date) return ['When'];
  if (SET_PHRASES.has(lower)) return ['Adverb'];
  if (/^["“'‘]./.test(text)) return ['Quoted', 'Name', 'Noun'];
  if (digitsOf(lower) !== null) return ['Number'];
  const bare = lower.replace(/'s?$/, '');
  const owner = bare === lower || lower.endsWith("in'") ? [] : ['Owner'];
  if (/[\d_@/\\`=:]|\.\p{L}/u.test(bare)) return ['Code', 'Noun', ...owner];
  const capital =
    /\p{Lu}/u.test(text) &&
    !/^(?:ceo|cto|cfo|coo|vp)$/.test(lower) &&
    !/^(?:i|ok)$/.test(lower) &&
    !CALENDAR.has(lower);
  const common =
    isCommonWord(bare) ||
    WORKPLACE_NOUNS.has(singularOf(bare)) ||
    /(?:ing|ly|ed|tion|ment|ness|ity|ive|ual)s?$|^[a-z]+-[a-z]+$/.test(bare) ||
    isCommonWord(baseOf(bare));
  const named = !opens || /^.+\p{Lu}/u.test(text) || tagged.has('Person') || !common;
  const kinds = NAME_KINDS.filter((tag) => tagged.has(tag));
  const known = kinds.length > 0 && !common && lower.length > 3;
  if ((capital && named) || known) return ['Name', 'Noun', ...kinds, ...owner];
  return owner.length > 0
    ? ['Noun', ...owner]
    : [...tagged].filter((tag) => !NAME_KINDS.includes(tag));
}

/** One sentence as tagged words, with their places in it. */
export function wordsOf(sentence: string, said: Moment): Word[] {
  const words = joinPhrases(sentence, resolveDates(sentence, said));
  const isSign = ({ text }: Token): boolean => !/[\p{L}\p{N}]/u.test(text);
  const proxy = words.map((word) => (isSign(word) ? ',' : ` ${standIn(word)}`)).join('');
  const terms = nlp(proxy.replace(/^[, ]+/, ''))
    .termList()
    .filter(({ text }) => text !== '');
  let position = 0;
  const tagged = words.map((word, i) => {
    if (isSign(word)) return { tags: new Set(['Sign']), ...word };
    const opens = position === 0 || words[i - 1]?.text === ':';
    const tags = terms[position++]?.tags ?? new Set<string>();
    const numbered = [words[i - 1], words[i + 1]].some((near) =>
      /^\d|^(?:in|of)$/.test(near?.lower ?? ''),
    );
    if (numbered && /^(?:April|May|June|August)$/.test(word.text))
      return { tags: new Set(['Month', 'Date']), ...word };
    // The lexicon lacks many verbs, but only a verb opens a sentence before "me" or "the".
    const commands =
      opens && TAKEN_BY_A_VERB.has(words[i + 1]?.lower ?? '') && /^\p{L}\p{Ll}+$/u.test(word.text);
    if (commands && !isCommonWord(word.lower) && !tags.has('Person'))
      return { tags: new Set(['Verb']), ...word };
    return { tags: new Set(ownTags(word, tags, opens)), ...word };
  });
  return withNounsMended(withPlainNames(tagged));
}

export function textOf(words: Words): string {
  return words
    .map(({ text }, i) => {
      const closes = /^[,.;:!?)]$/.test(text) || words[i - 1]?.text === '(';
      return i === 0 || closes ? text : ` ${text}`;
    })
    .join('');
}
