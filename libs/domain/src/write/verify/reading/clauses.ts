import { isCommonWord, isPastForm, mayBeVerb } from '../../grammar/inflect.js';
import { wordSet } from '../../grammar/word-set.js';
import { isSomebody } from '../lexicon/kinds.js';
import { REPORTING } from '../lexicon/paraphrases.js';
import {
  AUXILIARIES,
  DETERMINERS,
  PREPOSITIONS,
  SUBJECT_PRONOUNS,
  tagsOf,
} from '../lexicon/word-classes.js';
import { isCapitalised, phraseAt } from './words.js';
import type { Word } from './words.js';

export interface Clause {
  readonly words: readonly Word[];
  /** The people or animals that it is about, by key; `THIRD_PERSON` for a bare "he" or "she". */
  readonly subjects: readonly string[];
  readonly hasVerb: boolean;
}

export const THIRD_PERSON: string = 'he or she';

const BREAK = /[,;:()[\]—–，、；：]|\s-|-\s/;
const OPENS_A_CLAUSE = wordSet(
  'but because although though while whereas if unless when where who which so however aber mais pero 但 但是',
);

const REPORTS = wordSet('say says said think thinks thought hear heard know knows guess');

/** Said in passing, so what follows is not about the listener. */
const ASIDE = /^(?:(?:just|so|as|and|but|well) )*you (?:know|see)$/;

export function keyOf(word: Word): string {
  return word.person ?? word.stem;
}

/** Judged from the word's form and the one before it, which chat's loose grammar upsets least. */
export function isVerbAt(words: readonly Word[], at: number): boolean {
  const [word, previous] = [words[at], words[at - 1]];
  if (word === undefined) return false;
  if (AUXILIARIES.has(word.lower)) return word.person === null;
  if (word.role === 'grammar' || word.role === 'number' || word.role === 'date') return false;
  if (previous !== undefined) {
    const { lower, possessive } = previous;
    if (possessive || DETERMINERS.has(lower) || isCapitalised(word)) return false;
    if (PREPOSITIONS.has(lower)) return lower === 'to' && mayBeVerb(word.lower);
    if (SUBJECT_PRONOUNS.has(lower)) return !word.lower.endsWith('ly');
  }
  if (word.lower.endsWith('es') && REPORTING.has(word.stem)) return true;
  return isPastForm(word.lower) || mayBeVerb(word.lower) || mayBeVerb(word.lower.replace(/s$/, ''));
}

/** The "my" or "Ana's" that a word belongs to. */
export function possessorOf(words: readonly Word[], word: Word): Word | undefined {
  const at = words.indexOf(word);
  for (let back = at - 1; back >= Math.max(0, at - 3); back--) {
    const other = words[back];
    if (other?.possessive) return other;
    if (other?.role !== 'claim' || isVerbAt(words, back) || isSomebody(other.lower)) break;
  }
  return undefined;
}

function subjectsOf(words: readonly Word[]): string[] {
  const verb = words.findIndex(
    (word, at) => isVerbAt(words, at) && (at > 0 || !isVerbAt(words, 1)),
  );
  const lead = words.slice(0, verb < 0 ? 0 : verb);
  const end = lead.findIndex(
    ({ lower }, at) =>
      at > 1 &&
      PREPOSITIONS.has(lower) &&
      lead[0]?.role === 'grammar' &&
      !PREPOSITIONS.has(lead[0].lower),
  );
  const people = lead.slice(0, end < 0 ? undefined : end).filter((word, at) => {
    if (word.person !== null || /^s?he$/.test(word.lower)) return true;
    if (word.role !== 'claim') return false;
    const previous = lead[at - 1];
    const bare =
      previous === undefined ||
      (previous.role !== 'claim' &&
        !previous.possessive &&
        !DETERMINERS.has(previous.lower) &&
        !PREPOSITIONS.has(previous.lower));
    const named =
      /Name|Person/.test(tagsOf(word.lower)) ||
      (bare && !isCommonWord(word.lower) && !/(?:ing|ly)$/.test(word.lower));
    return named || isSomebody(word.lower) || (at > 0 && isCapitalised(word));
  });
  // "My sister's car is red" is about the sister, and "my car is red" about the speaker.
  const heads = people.filter(({ possessive }) => !possessive);
  return (heads.length > 0 ? heads : people.slice(-1)).map((word) =>
    /^s?he$/.test(word.lower) ? THIRD_PERSON : keyOf(word),
  );
}

function startsClause(words: readonly Word[], at: number, verbSeen: boolean): boolean {
  const [word, previous] = [words[at], words[at - 1]];
  if (word === undefined || previous === undefined) return false;
  if (BREAK.test(word.gap) && word.role !== 'date') return true;
  if (OPENS_A_CLAUSE.has(word.lower))
    return word.lower !== 'so' || words[at + 1]?.role === 'grammar';
  if (word.lower === 'and') {
    const ahead = words.slice(at + 1, at + 6);
    const stop = ahead.findIndex(({ lower, gap }) => PREPOSITIONS.has(lower) || BREAK.test(gap));
    return (
      verbSeen && ahead.slice(0, stop < 0 ? undefined : stop).some((_, i) => isVerbAt(ahead, i))
    );
  }
  const reported =
    REPORTS.has(previous.lower) || (previous.lower === 'me' && words[at - 2]?.lower === 'told');
  if (reported || word.lower === 'that') {
    const ahead = words.slice(at, at + 5);
    const verb = ahead.findIndex((_, i) => isVerbAt(ahead, i));
    if (verbSeen && verb > 0 && subjectsOf(ahead).length > 0) return true;
  }
  const inverted = AUXILIARIES.has(previous.lower) || previous.lower === 'not';
  return verbSeen && !inverted && SUBJECT_PRONOUNS.has(word.lower) && previous.lower !== 'and';
}

/** Splits a sentence into clauses. One with no subject of its own keeps that of the one before. */
export function clausesOf(sentence: readonly Word[]): Clause[] {
  const clauses: Clause[] = [];
  let start = 0;
  let hasVerb = false;
  for (let at = 1; at <= sentence.length; at++) {
    hasVerb ||= isVerbAt(sentence, at - 1);
    if (at < sentence.length && !startsClause(sentence, at, hasVerb)) continue;
    const words = sentence.slice(start, at);
    const before = clauses.findLast((clause) => !ASIDE.test(phraseAt(clause.words, 0)));
    const own = subjectsOf(words);
    const described = before?.words.findLast(({ lower }) => isSomebody(lower));
    const opensWithThing = words.some(
      (word, i) => i < 2 && /^(?:it|that|this|there|the|they|which)$/.test(word.lower),
    );
    const inherited =
      described && (words[0]?.lower === 'who' || before?.hasVerb === false)
        ? [described.stem]
        : (before?.subjects ?? []);
    clauses.push({ words, hasVerb, subjects: own.length > 0 || opensWithThing ? own : inherited });
    [start, hasVerb] = [at, false];
  }
  return clauses;
}
