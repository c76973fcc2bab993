import { UNNAMED_HUMAN } from '../turn.js';
import {
  FINITE_AUXILIARIES,
  INTENSIFIERS,
  MODALS,
  NEGATIONS,
  SUBJECT_PRONOUNS,
  SUBORDINATORS,
} from './function-words.js';
import { isGerund, isPastForm, isUnchangedInThePast, thirdPersonOf } from './inflect.js';
import { readsAsHabit } from './clause.js';
import { isModifier } from './subject.js';
import { has, isIn, textOf } from './words.js';
import type { Word, Words } from './words.js';

const AS_THEY = new Map([
  ['i', 'they'],
  ['we', 'they'],
  ['me', 'them'],
  ['us', 'them'],
  ['my', 'their'],
  ['our', 'their'],
  ['mine', 'theirs'],
  ['ours', 'theirs'],
]);

const PLURAL = new Map([
  ['am', 'are'],
  ['was', 'were'],
]);

export function isFirstPerson(word: Word): boolean {
  return (
    (AS_THEY.has(word.lower) && word.text !== 'US') || /^(?:myself|ourselves)$/.test(word.lower)
  );
}

/** How a statement refers to its speaker. */
export function nameInText(speaker: string): string {
  return speaker === UNNAMED_HUMAN || speaker === 'assistant' ? `the ${speaker}` : speaker;
}

function named(lower: string, name: string): string {
  if (lower === 'we' || lower === 'us') return `${name} and others`;
  return lower === 'i' || lower === 'me' ? name : `${name}'s`;
}

function singular(verb: Word, words: Words): string {
  const { lower, text } = verb;
  if (lower === 'am') return 'is';
  if (
    MODALS.has(lower) ||
    isPastForm(lower) ||
    has(verb, 'Adverb') ||
    isGerund(lower) ||
    !/^[a-z-]+$/.test(text)
  )
    return text;
  const habitual = lower === 'read' && readsAsHabit(words);
  return isUnchangedInThePast(lower) && !habitual ? text : thirdPersonOf(lower);
}

/** The verbs that agree with the "I" at `at`: the next, and those that "and" joins to it. */
function verbsOf(words: Words, at: number): Word[] {
  const [first, ...rest] = words.slice(at + 1).filter((word) => !isModifier(word));
  if (first === undefined) return [];
  const verbs = [first];
  const simple = !isIn(first, FINITE_AUXILIARIES) && !isPastForm(first.lower);
  for (const [i, word] of rest.entries()) {
    if (isIn(word, SUBJECT_PRONOUNS) || (isIn(word, SUBORDINATORS) && word.lower !== 'but')) break;
    const joined = /^(?:and|but)$/.test(rest[i - 1]?.lower ?? '');
    const infinitive = rest
      .slice(0, i)
      .some((w, j) => w.lower === 'to' && has(rest[j + 1], 'Verb'));
    const finite = /^(?:am|have|do|want|need)$/.test(word.lower) && !MODALS.has(first.lower);
    if (
      joined &&
      (word.lower === 'am' ||
        (!infinitive &&
          (finite ||
            (simple &&
              has(word, 'Infinitive') &&
              rest[i + 1] !== undefined &&
              !has(rest[i + 1], 'Singular')))))
    )
      verbs.push(word);
  }
  return verbs;
}

/**
 * Says a clause of the speaker. Later mentions become "they" only where no one else could be
 * meant, and repeat the name otherwise.
 */
export function inThirdPerson(clause: Words, name: string): string {
  const words = clause.filter(
    (word, i) =>
      !isIn(word, INTENSIFIERS) || isIn(clause[i - 1], NEGATIONS) || word.lower === 'very',
  );
  const first = words.findIndex(isFirstPerson);
  const leads = /^(?:i|we)$/.test(words[first]?.lower ?? '');
  const alone = leads && !words.some(({ lower }) => /^(?:they|them|their)$/.test(lower));
  const replaced = new Map<Word, string>();
  for (const [i, word] of words.entries()) {
    if (!isFirstPerson(word)) continue;
    const they = i > first && alone && !(word.lower === 'we' && words[first]?.lower === 'i');
    const pronoun = AS_THEY.get(word.lower);
    replaced.set(
      word,
      pronoun === undefined ? 'themselves' : they ? pronoun : named(word.lower, name),
    );
    const paired =
      words[i - 1]?.lower === 'and' &&
      has(words[i - 2], 'Noun') &&
      i <= 5 &&
      !words.slice(0, i).some((w) => /^(?:i|we)$/.test(w.lower));
    if (word.lower !== 'i' || paired) continue;
    for (const verb of verbsOf(words, i)) {
      replaced.set(verb, they ? (PLURAL.get(verb.lower) ?? verb.text) : singular(verb, words));
    }
  }
  const text = textOf(
    words.map((word) => ({ ...word, text: replaced.get(word) ?? word.text })),
  ).replaceAll(' can not ', ' cannot ');
  return /^[a-z]+\b(?![-_./@:])/.test(text) ? text.charAt(0).toUpperCase() + text.slice(1) : text;
}
