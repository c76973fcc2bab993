import { calendarDateOf, DAY_MS, spanOf } from '../../time/index.js';
import { happened } from '../../write/classify/statement.js';
import { PREPOSITIONS } from '../../write/grammar/function-words.js';
import { isGerund } from '../../write/grammar/inflect.js';
import { wordSet } from '../../write/grammar/word-set.js';
import { has, isIn, type Word, type Words } from '../../write/grammar/words.js';
import { EVALUATIVE } from '../../write/verify/lexicon/abstractions.js';
import { isTimeKind, kindOf } from '../../write/verify/lexicon/kinds.js';
import { stemOf } from '../../write/verify/lexicon/word-classes.js';
import { LIGHT_VERBS, SITTINGS, termOf, VAGUE_NOUNS } from '../reading/lexicon.js';
import { isDerived, type ReadMemory } from '../reading/read-memory.js';
import { normalOf } from '../reading/wording.js';

/** One time that somebody did something. */
export interface Occurrence {
  readonly memory: ReadMemory;
  /** Equal for "went swimming", "went for a swim" and "swam 40 lengths". */
  readonly activity: string;
  readonly verb: string;
  readonly object: Words;
  /** Each phrase after the object: where, and with whom. */
  readonly details: readonly Words[];
  /** Counted from the epoch. */
  readonly day: number;
  /** False when only the day of the telling is known. */
  readonly isDated: boolean;
}

/** They tell of a state, a thought or a beginning: told twice, it is one occasion. */
const NOT_DEEDS = wordSet(`think feel want decide realize realise know say tell mean seem become
  start begin join adopt move marry graduate quit stop love like hope plan need remember`);
/** "Ran 5 km" is a run, where "spent 5 hours" says nothing of what was done. */
const DISTANCE: RegExp =
  /^[\d.]*(?:k|km|kilomet(?:re|er)s?|m|met(?:re|er)s|miles?|laps|lengths|steps)$/;
const CALLING = wordSet('phone ring rang telephone');
const OF_THIS_TIME = wordSet('another again first second third last next usual weekly new more');

export function occurrenceOf(memory: ReadMemory): Occurrence | null {
  const { statement, said } = memory;
  if (said.classification.type !== 'event' || statement === null || isDerived(memory)) return null;
  const { verb, party, clause } = statement;
  if (!happened(statement) || party.kind === 'thing' || clause.passive) return null;
  // Any word that opens a sentence may look like a name.
  if (party.kind === 'name' && !clause.subject.some((word) => has(word, 'Person'))) return null;
  if (NOT_DEEDS.has(verb) || memory.negations > 0) return null;
  const phrases = phrasesOf(statement.core, /^(?:take|bring|drive)$/.test(verb));
  const [first = []] = phrases;
  const isLight = LIGHT_VERBS.has(verb);
  const isAdjunct = !isLight && /^(?:in|on|at|for|before|after)$/.test(first[0]?.lower ?? '');
  const isMeasure = !isLight && first.some((word) => has(word, 'Number'));
  if (isMeasure && !first.some(({ lower }) => DISTANCE.test(lower))) return null;
  const object =
    isAdjunct || isMeasure ? [] : first.filter((word, i) => !isPassing(word, first[i + 1]));
  const nouns = object.filter(isTelling).map(normalOf);
  if (nouns.length === 0 && (isLight || object.length > 0)) return null;
  if (verb === 'be' && !isIn(object[0], PREPOSITIONS)) return null;
  const isDated = said.occurredAt?.length === 10;
  const date = isDated && said.occurredAt ? said.occurredAt : calendarDateOf(said.said);
  // "Last year" is no occasion of this week.
  if (said.occurredAt && !isDated && said.said.at - spanOf(said.occurredAt).to > 14 * DAY_MS)
    return null;
  if (said.occurredAt?.length === 4) return null;
  return {
    memory,
    activity: [...(isLight ? [] : [termOf(CALLING.has(verb) ? 'call' : verb)]), ...nouns].join('_'),
    verb,
    object,
    details: phrases.slice(isAdjunct ? 0 : 1),
    day: Math.round(spanOf(date).from / DAY_MS),
    isDated,
  };
}

/** Parted before each preposition, up to where the sentence goes on to something else. */
function phrasesOf(core: Words, carries: boolean): Words[] {
  const phrases: Word[][] = [];
  for (const [i, word] of core.entries()) {
    if (word.lower === 'and' && !has(core[i + 1], 'Name')) break;
    // Taking a child to ballet and to the dentist are two things to do.
    const goesOn = word.lower === 'of' || (carries && word.lower === 'to');
    if (isTimeKind(kindOf(word.lower)) && !has(core[i + 1], 'Noun')) {
      const last = phrases.at(-1) ?? [];
      while (/^(?:this|that|the|in|on|at|last)$/.test(last.at(-1)?.lower ?? '')) last.pop();
    } else if (i === 0 || (isIn(word, PREPOSITIONS) && !goesOn)) phrases.push([word]);
    else phrases.at(-1)?.push(word);
  }
  return phrases.filter((phrase) => phrase.length > 0);
}

/** How it was this time: "a great class", "another long walk". */
function isPassing(word: Word, next: Word | undefined): boolean {
  // "A leek tart" ends on its noun, and a botanical garden is a sort of garden.
  const isHead = next === undefined && !has(word, 'Adverb') && !isIn(word, OF_THIS_TIME);
  if (has(word, 'Name') || isHead || word.lower.endsWith('ical')) return false;
  const describes = has(word, 'Adjective', 'Adverb') && !isGerund(word.lower);
  return describes || isIn(word, OF_THIS_TIME) || EVALUATIVE.has(stemOf(word.lower));
}

function isTelling(word: Word): boolean {
  if (has(word, 'Name', 'Code')) return true;
  const term = termOf(word.lower);
  const isThing = has(word, 'Noun', 'Verb') || isGerund(word.lower);
  const isGrammar = has(word, 'Pronoun', 'Possessive', 'Date') || isIn(word, PREPOSITIONS);
  return isThing && !isGrammar && !SITTINGS.has(term) && !VAGUE_NOUNS.has(term);
}
