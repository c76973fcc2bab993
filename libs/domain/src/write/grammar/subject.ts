import {
  ADVERBS,
  DETERMINERS,
  FINITE_AUXILIARIES,
  NEGATIONS,
  PREPOSITIONS,
  SUBJECT_PRONOUNS,
  SUBORDINATORS,
} from './function-words.js';
import {
  baseOf,
  endsInS,
  isGerund,
  isPastForm,
  isUnchangedInThePast,
  mayBeVerb,
} from './inflect.js';
import { wordSet } from './word-set.js';
import { has, isIn } from './words.js';
import type { Word, Words } from './words.js';

const OPENS_AN_ADVERBIAL = wordSet(`
  as-of starting effective when whenever while last next every each back growing`);
const OPENS_A_SUBJECT = wordSet('i we my our');

export function isAdverb(word: Word | undefined): boolean {
  if (word === undefined || has(word, 'Name')) return false;
  return ADVERBS.has(word.lower) || (has(word, 'Adverb') && word.lower.endsWith('ly'));
}

export function isModifier(word: Word | undefined): boolean {
  return isAdverb(word) || isIn(word, NEGATIONS);
}

/** Where the adverbials that open a clause end: "Last week,", "At work", "When I was six,". */
export function leadEnd(words: Words, from = 0): number {
  const word = words[from];
  const isDate = has(word, 'When') && !word?.lower.endsWith("'s");
  if (isDate || isAdverb(word) || word?.text === ',') return leadEnd(words, from + 1);
  if (!isIn(word, PREPOSITIONS) && !isIn(word, OPENS_AN_ADVERBIAL)) return from;
  if (has(words[from + 1], 'When')) return leadEnd(words, from + 2);
  const comma = words.findIndex(({ text }, i) => i > from && text === ',');
  const speaker = words.findIndex(({ lower }, i) => i > from + 1 && /^(?:i|we)$/.test(lower));
  if (comma > 0 && (speaker < 0 || comma < speaker)) return leadEnd(words, comma + 1);
  return speaker < 0 ? from : speaker;
}

/** Whether an auxiliary is still to come, in which case it is the likelier verb. */
function auxiliaryFollows(words: Words, from: number): boolean {
  for (const word of words.slice(from)) {
    if (isIn(word, FINITE_AUXILIARIES)) return true;
    const opensAnother = isIn(word, SUBORDINATORS) || isIn(word, SUBJECT_PRONOUNS);
    if (opensAnother || has(word, 'Sign') || /^(?:and|to|that|what|how)$/.test(word.lower)) break;
  }
  return false;
}

function isFiniteVerb(words: Words, i: number): boolean {
  const [previous, word, next] = [words[i - 1], words[i], words[i + 1]];
  if (word === undefined || has(word, 'Name', 'Code', 'Sign', 'Number', 'When', 'Owner'))
    return false;
  if (isIn(word, FINITE_AUXILIARIES)) return previous?.lower !== 'to';
  if (isIn(previous, DETERMINERS) || isIn(previous, PREPOSITIONS) || has(previous, 'Owner'))
    return false;
  if (isGerund(word.lower) || auxiliaryFollows(words, i + 1)) return false;
  if (isPastForm(word.lower)) return true;
  const takesObject = isIn(next, DETERMINERS) || has(next, 'Name', 'Number');
  if (isUnchangedInThePast(word.lower)) return takesObject || has(previous, 'Name');
  if (!endsInS(word.lower)) {
    const noun = words.slice(0, i).findLast((earlier) => !isModifier(earlier));
    const plural = endsInS(noun?.lower ?? '') || words.slice(0, i).some((w) => w.lower === 'and');
    return plural && (has(word, 'Verb') || mayBeVerb(word.lower)) && previous?.lower !== 'and';
  }
  if (!has(word, 'Verb') && !mayBeVerb(baseOf(word.lower))) return false;
  if (next !== undefined && isPastForm(next.lower) && !has(previous, 'Name')) return false;
  const settled = has(previous, 'Name', 'Actor', 'Number') || isAdverb(previous);
  return has(word, 'Verb') || takesObject || settled || isIn(next, PREPOSITIONS);
}

/** Where the verbs of a clause begin, given where its subject does; -1 if it has none. */
export function subjectEnd(words: Words, start: number): number {
  if (isIn(words[start], SUBJECT_PRONOUNS) && words[start + 1]?.lower !== 'and') return start + 1;
  for (let i = start + 1; i < Math.min(words.length, start + 14); i++) {
    if (isIn(words[i], SUBJECT_PRONOUNS) && words[i - 1]?.lower !== 'and') {
      // A relative clause, "the book I read": its verb is not the one sought.
      do i++;
      while (isModifier(words[i]) || isIn(words[i], FINITE_AUXILIARIES));
    } else if (isFiniteVerb(words, i) || (words[i - 1]?.lower === 'i' && !isModifier(words[i]))) {
      while (i > start + 1 && isModifier(words[i - 1])) i--;
      return i;
    }
  }
  return -1;
}

/** Whether a new clause, with its own subject and verb, starts at `at`. */
export function opensClause(words: Words, at: number, withAnyLead = false): boolean {
  const rest = words.slice(at);
  const start = leadEnd(rest);
  const first = rest[start];
  if (!withAnyLead && isIn(rest[0], PREPOSITIONS) && !has(rest[1], 'When')) return false;
  if (isIn(first, SUBJECT_PRONOUNS)) {
    const next = rest[start + 1];
    return isIn(first, OPENS_A_SUBJECT) || has(next, 'Verb') || isModifier(next);
  }
  const demonstrative = /^(?:that|this|there|here)$/.test(first?.lower ?? '');
  if (demonstrative && isIn(rest[start + 1], FINITE_AUXILIARIES)) return true;
  if (!isIn(first, DETERMINERS) && !has(first, 'Name')) return false;
  const end = subjectEnd(rest, start);
  const subject = rest.slice(start, end);
  const broken = subject.some((word) => has(word, 'Sign') || isIn(word, SUBORDINATORS));
  return end > 0 && subject.length <= 6 && !broken && !subject.some((w) => w.lower === 'that');
}
