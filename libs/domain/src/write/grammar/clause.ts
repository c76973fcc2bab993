import {
  ADVERBS,
  BE,
  DETERMINERS,
  FINITE_AUXILIARIES,
  MODALS,
  NEGATIONS,
  PREPOSITIONS,
} from './function-words.js';
import {
  baseOf,
  endsInS,
  isGerund,
  isPastForm,
  isUnchangedInThePast,
  mayBeVerb,
} from './inflect.js';
import { isModifier, leadEnd, subjectEnd } from './subject.js';
import { has, isIn } from './words.js';
import type { Word, Words } from './words.js';

/** `former` is "used to"; `modal` is what might, would or should be. */
export type Tense = 'present' | 'past' | 'perfect' | 'future' | 'former' | 'modal' | 'imperative';

export interface Clause {
  readonly words: Words;
  /** Adverbials before the subject. */
  readonly lead: Words;
  /** Empty in a command, and in the clipped style of notes: "Prefers tea", "Moved to Basel". */
  readonly subject: Words;
  /** Auxiliaries, adverbs and the main verb, which is last. */
  readonly verbs: Words;
  readonly verb: string;
  readonly tense: Tense;
  readonly progressive: boolean;
  readonly passive: boolean;
  readonly negated: boolean;
  readonly rest: Words;
}

function nextVerb(words: Words, from: number): number {
  let at = from;
  const inPerfect = (i: number): boolean =>
    /^(?:since|long)$/.test(words[i]?.lower ?? '') && isPastForm(words[i + 1]?.lower ?? '');
  while (isModifier(words[at]) || inPerfect(at)) at++;
  return at;
}

/** Where the verb stands that the auxiliary at `at` supports; -1 if this one is the main verb. */
function supportedVerb(words: Words, at: number): number {
  const lower = words[at]?.lower ?? '';
  if ((lower === 'used' || lower === 'going') && words[at + 1]?.lower === 'to') {
    const next = nextVerb(words, at + 2);
    const verb = words[next];
    const bare =
      has(verb, 'Infinitive', 'Copula') || /^(?:be|have|work|do)$/.test(verb?.lower ?? '');
    return bare ? next : -1;
  }
  const next = nextVerb(words, at + 1);
  const word = words[next];
  if (word === undefined || has(word, 'Name', 'Code', 'Number', 'When', 'Sign')) return -1;
  if (isIn(word, DETERMINERS) || isIn(word, PREPOSITIONS)) return -1;
  if (MODALS.has(lower)) return next;
  const participle = isPastForm(word.lower) || isUnchangedInThePast(word.lower);
  const base = baseOf(lower);
  if (base === 'do') return next > at + 1 || has(word, 'Infinitive') ? next : -1;
  if (base === 'have') return participle || /^(?:run|come|become)$/.test(word.lower) ? next : -1;
  if (base === 'get') return /ed$/.test(word.lower) ? next : -1;
  if (!BE.has(lower)) return -1;
  const adjectival = has(word, 'Adjective') && !isIn(words[next + 1], DETERMINERS);
  const takesPhrase = words[next + 1] !== undefined && !has(words[next + 1], 'Sign');
  if (isGerund(word.lower)) return adjectival && !takesPhrase ? -1 : next;
  return participle && takesPhrase && !isModifier(words[next + 1]) ? next : -1;
}

/** "I read" is present before "novels" or "every night", and past before "a novel". */
export function readsAsHabit(words: Words): boolean {
  const says = (pattern: RegExp): boolean => words.some(({ lower }) => pattern.test(lower));
  const once =
    says(/^(?:a|an|the|this|that|about|just|recently)$/) ||
    words.some((word) => has(word, 'When', 'Name'));
  return says(/^(?:every|each|usually|always|often|daily|lot)$/) || !once;
}

function tenseOf(chain: readonly string[], rest: Words, commands: boolean): Tense {
  const [first = '', second] = chain;
  if (commands) return 'imperative';
  if (first === 'will' || first === 'shall' || chain.slice(0, -1).includes('going'))
    return 'future';
  if (MODALS.has(first)) return first === 'can' ? 'present' : 'modal';
  if (first === 'used' && second !== undefined) return 'former';
  if (first === 'been') return 'perfect';
  if (/^ha(?:ve|s)$/.test(first) && second !== undefined) return 'perfect';
  if (isUnchangedInThePast(first)) {
    return first === 'read' && readsAsHabit(rest) ? 'present' : 'past';
  }
  return isPastForm(first) ? 'past' : 'present';
}

/** A clause that opens with its verb: a command, or a note whose subject goes without saying. */
function opensWithVerb(words: Words, at: number): boolean {
  const [word, next] = [words[at], words[at + 1]];
  if (word === undefined || has(word, 'Person', 'Code', 'Quoted', 'Owner')) return false;
  if (isIn(word, NEGATIONS) || isIn(word, FINITE_AUXILIARIES) || word.lower === 'been') return true;
  if (isIn(word, DETERMINERS) || isGerund(word.lower)) return false;
  if (!has(word, 'Verb') && !mayBeVerb(baseOf(word.lower)) && !isPastForm(word.lower)) return false;
  if (isIn(next, DETERMINERS) || /^(?:me|us)$/.test(next?.lower ?? '')) return true;
  if (word.lower === 'keep' && endsInS(next?.lower ?? '')) return true;
  if (isPastForm(word.lower) && isIn(next, PREPOSITIONS)) return true;
  const afterCue =
    /^(?:always|please)$/.test(words[at - 1]?.lower ?? '') ||
    (word.lower === 'use' && isIn(words[at - 1], ADVERBS));
  return afterCue || subjectEnd(words, at) < 0;
}

export function parseClause(words: Words): Clause | null {
  const start = leadEnd(words);
  const end = opensWithVerb(words, start) ? start : subjectEnd(words, start);
  if (end < 0) return null;
  let at = nextVerb(words, end);
  const chain: Word[] = [];
  for (let next = at; next >= 0; next = supportedVerb(words, at)) {
    const word = words[next];
    if (word === undefined || has(word, 'Sign', 'Number', 'When')) return null;
    chain.push(word);
    at = next;
  }
  const lowers = chain.map(({ lower }) => lower);
  const [first = '', main = '', helper = ''] = [lowers[0], lowers.at(-1), lowers.at(-2)];
  const bare = baseOf(first) === first && !MODALS.has(first) && first !== 'quit';
  // "Is not", "is no longer": what modifies a main "be" comes after it.
  const last = BE.has(main) ? nextVerb(words, at + 1) - 1 : at;
  const modifiers = words.slice(at + 1, last + 1);
  const verbs = [...words.slice(end, at), ...modifiers, ...words.slice(at, at + 1)];
  const rest = words.slice(last + 1);
  const hasGot = main === 'got' && /^ha(?:ve|s)$/.test(helper) && lowers.length === 2;
  return {
    words,
    lead: words.slice(0, start),
    subject: words.slice(start, end),
    verbs,
    verb: hasGot ? 'have' : baseOf(main),
    tense: hasGot ? 'present' : tenseOf(lowers, rest, end === start && bare && !endsInS(first)),
    progressive: isGerund(main) && BE.has(helper),
    passive: !isGerund(main) && (BE.has(helper) || baseOf(helper) === 'get'),
    negated: verbs.some((word) => isIn(word, NEGATIONS)),
    rest,
  };
}
