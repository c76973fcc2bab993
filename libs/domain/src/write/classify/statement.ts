import type { Clause, Tense } from '../grammar/clause.js';
import {
  INTENSIFIERS,
  PREPOSITIONS,
  PRESENT_ADVERBS,
  SUBORDINATORS,
} from '../grammar/function-words.js';
import { baseOf, isGerund } from '../grammar/inflect.js';
import { capture, matches, splitAt } from '../grammar/pattern.js';
import { wordSet } from '../grammar/word-set.js';
import { has, isIn } from '../grammar/words.js';
import type { Word, Words } from '../grammar/words.js';
import { partyOf } from './party.js';
import type { Party } from './party.js';

/** A clause, reduced to what the readers ask about. */
export interface Statement {
  readonly clause: Clause;
  readonly speaker: string;
  readonly party: Party;
  /** "Stopped smoking" has the verb `smoke`, in the present, negated. */
  readonly verb: string;
  readonly tense: Tense;
  readonly negated: boolean;
  /** All that follows the verb. */
  readonly rest: Words;
  /** The same without trailing clauses and adverbs of time, and then also without dates. */
  readonly dated: Words;
  readonly core: Words;
  /** What follows "instead of" or ", not". */
  readonly displaced: Words;
  /** The words say that this is new, that it has ended, or that it comes on top of the old. */
  readonly changed: boolean;
  readonly ended: boolean;
  readonly additional: boolean;
}

const CHANGE = wordSet(`
  now nowadays these-days from-now-on going-forward instead as-of starting effective anymore`);
const ENDING = wordSet('no-longer anymore any-more any-longer');
const ADDITION = wordSet(`
  also too as-well another second sometimes occasionally part-time weekends side summers winters
  temporarily when whenever volunteer freelance certified`);
const HEDGES = wordSet('almost nearly maybe perhaps probably possibly hopefully supposedly');

const LONG_AGO = [
  '*? as a child|kid|teen|teenager|baby|student|boy|girl *?',
  '*? when i|we|he|she|they was|were *',
  '*? originally|once|initially|previously *',
  '*? back then *?',
  '* at the? age *',
];

export function withoutDates(words: Words): Words {
  const isDate = (word: Word | undefined): boolean => has(word, 'When');
  const leadsTo = (i: number): boolean =>
    isDate(words[i + 1]) &&
    /^(?:on|in|at|since|from|as-of|starting|back|earlier|around)$/.test(words[i]?.lower ?? '');
  return words.filter((word, i) => !isDate(word) && !leadsTo(i));
}

function mainPart(rest: Words): Words {
  const [main] = splitAt(rest, (word, i) => {
    if (word.text === ',') return !has(rest[i + 1], 'Name', 'Number');
    if (word.lower === 'while' && rest[i - 1]?.lower === 'a') return false;
    if (has(word, 'Sign')) return word.text !== '&' && word.text !== '%' && i > 0;
    return i > 0 && (isIn(word, SUBORDINATORS) || /^(?:instead-of|rather-than)$/.test(word.lower));
  });
  return main.filter((word) => ![PRESENT_ADVERBS, INTENSIFIERS].some((set) => isIn(word, set)));
}

/** "Started swimming" and "gave up swimming" are about swimming. */
function phaseOf(clause: Clause): { verb: string; rest: Words; ends: boolean } | null {
  const { verb, rest, tense, negated } = clause;
  if (negated || !(tense === 'past' || tense === 'perfect' || tense === 'imperative')) return null;
  const [afterUp] = /^(?:give|take)$/.test(verb) ? capture(rest, 'up *') : [];
  const [gerund, ...after] = afterUp ?? rest;
  if (gerund === undefined || !isGerund(gerund.lower) || has(gerund, 'Name')) return null;
  const ends = /^(?:stop|quit|cease)$/.test(verb) || (verb === 'give' && afterUp !== undefined);
  const begins = /^(?:start|begin)$/.test(verb) || (verb === 'take' && afterUp !== undefined);
  return ends || begins ? { verb: baseOf(gerund.lower), rest: after, ends } : null;
}

export function statementOf(clause: Clause, speaker: string): Statement {
  const phase = phaseOf(clause);
  const rest = phase?.rest ?? clause.rest;
  const says = (set: ReadonlySet<string>): boolean => clause.words.some((word) => isIn(word, set));
  const [, old = []] = capture(rest, '*? instead-of|rather-than *', '* , not *');
  const hedged = [...clause.lead, ...clause.verbs].some((word) => isIn(word, HEDGES));
  // "Has always been" says what is.
  const lasts =
    clause.tense === 'perfect' &&
    clause.verb === 'be' &&
    matches(clause.verbs, 'has|have always been');
  const tense = (phase && clause.tense !== 'imperative') || lasts ? 'present' : clause.tense;
  const dated = mainPart(rest);
  const datedFrom = matches(clause.lead, 'from|since #When *?') || matches(rest, '* since #When');
  return {
    clause,
    speaker,
    party: partyOf(clause.subject, speaker),
    verb: phase?.verb ?? clause.verb,
    tense: hedged ? 'modal' : tense,
    negated: clause.negated || phase?.ends === true,
    rest,
    dated,
    core: withoutDates(dated),
    displaced: mainPart(isIn(old[0], PREPOSITIONS) ? old.slice(1) : old),
    changed: says(CHANGE) || datedFrom || old.length > 0 || matches(clause.subject, '*? new *'),
    ended: phase?.ends === true || (clause.negated && (says(ENDING) || says(CHANGE))),
    additional: clause.words.some((word) => isIn(word, ADDITION) && word !== clause.verbs.at(-1)),
  };
}

/** True of now, or true once and expressly no longer: "used to". */
export function holds({ tense, clause }: Statement): boolean {
  return tense === 'present' || tense === 'former' || (tense === 'perfect' && clause.progressive);
}

/** It took place, and so what it brought about holds. */
export function happened({ tense, negated, clause }: Statement): boolean {
  const pluperfect = clause.verbs[0]?.lower === 'had' && clause.verbs.length > 1;
  const longAgo = matches(clause.words, ...LONG_AGO);
  return (
    (tense === 'past' || tense === 'perfect') &&
    !negated &&
    !clause.progressive &&
    !pluperfect &&
    !longAgo
  );
}

export function isPerson({ party }: Statement): boolean {
  return party.kind !== 'thing';
}
