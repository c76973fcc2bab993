import { partyOf } from '../classify/party.js';
import { baseOf, isGerund } from '../grammar/inflect.js';
import { matches } from '../grammar/pattern.js';
import { isFirstPerson } from '../grammar/voice.js';
import { wordSet } from '../grammar/word-set.js';
import { has, isIn } from '../grammar/words.js';
import type { Word } from '../grammar/words.js';
import type { Draft } from './draft.js';
import { isConcrete } from './substance.js';

/** Verbs of opinion, wish and conversation: what follows them is not asserted, or will not last. */
const PASSING = wordSet(`
  think guess hope wish wonder suppose bet agree appreciate thank understand know mean see hear believe
  doubt imagine promise apologize apologise say tell ask admire sound seem wait feel let dream assume
  claim joke`);
const FEELINGS = wordSet(`
  glad happy sure sorry grateful thankful proud excited stoked thrilled lucky blessed curious ready
  determined confident here fine good okay amazed impressed pumped psyched hopeful tired busy back`);
const ENCOURAGEMENT = wordSet('give forget remember believe stay be let lose doubt underestimate dream know');
const HEDGES = wordSet('if unless maybe perhaps probably hopefully whether almost nearly');

function isSpecific(word: Word): boolean {
  return has(word, 'Name', 'Code', 'When') || (has(word, 'Number') && word.lower !== 'one');
}

function isInstructionWorthKeeping({ clause, reading }: Draft): boolean {
  const setting = /^instruction\.(?:reply|address_as)/.test(reading.topicKey);
  const cheers = ENCOURAGEMENT.has(clause.verb) && !clause.rest.some((word) => isSpecific(word) || isConcrete(word));
  const vague = !clause.rest.some((word) => isConcrete(word) || has(word, 'Adjective', 'Gerund', 'Noun') && !has(word, 'Pronoun'));
  return setting || (!cheers && (!vague || clause.rest.length === 0 && !ENCOURAGEMENT.has(clause.verb) && clause.verb !== 'stop'));
}

function isPassing({ clause }: Draft): boolean {
  const { verb, rest, tense, progressive } = clause;
  const considers = verb === 'think' && (progressive || tense === 'perfect') && matches(rest, 'of|about #Gerund *');
  const witnessed = /^(?:see|know)$/.test(verb) && (tense === 'past' || tense === 'perfect') && !matches(rest, 'how|that|what|i *');
  if (PASSING.has(verb)) return !considers && !witnessed;
  const asks = verb === 'look' && rest[0]?.lower !== 'into' && !rest.some(isSpecific) && !matches(rest, 'for|to *');
  const feels = verb === 'be' && rest.slice(0, 3).some((word) => isIn(word, FEELINGS));
  return asks || (feels && !rest.some(isSpecific));
}

/** Whether a statement would still tell someone something a month from now. */
export function isWorthKeeping(draft: Draft, speaker: string): boolean {
  const { clause, reading } = draft;
  const { words, subject, rest, tense, verb } = clause;
  if (reading.type === 'instruction') return isInstructionWorthKeeping(draft);
  if (words.some((word) => isIn(word, HEDGES))) return false;
  if (reading.type === 'task') return words.some((word) => isConcrete(word) || isSpecific(word));
  if (tense === 'imperative' || subject.length === 0) return false;

  const party = partyOf(subject, speaker);
  const specifics = words.filter(isSpecific).length;
  const concrete = words.filter((word) => isConcrete(word) && !isSpecific(word)).length;
  const activity = rest.some((word) => isGerund(word.lower) && !PASSING.has(baseOf(word.lower)));
  const personal = party.kind === 'speaker' || party.kind === 'relation' || subject.some(isFirstPerson);
  if (reading.keyed && reading.topicKey !== 'likes') {
    const settled = reading.exclusive || reading.stance === 'denies' || specifics > 0;
    if (personal ? settled || concrete > 0 : settled && (subject.some(isConcrete) || specifics > 0)) return true;
  }
  if (isPassing(draft)) return false;
  if (tense === 'modal') return personal && matches(clause.verbs, 'would *? like|love') && concrete + specifics >= 2;
  if (!personal) return specifics > 0 && concrete + specifics >= 2;
  if (tense === 'future') return specifics > 0 && concrete > 0;
  if (party.kind === 'thing') return specifics > 0 || (verb !== 'be' && concrete >= 3);
  const habit = tense === 'present' && !clause.progressive && verb !== 'be';
  if (habit && rest.length === 0) return clause.verbs.length === 1 && !/^(?:do|have|try|get|go|need|want|care)$/.test(verb);
  if (reading.topicKey === 'likes') return concrete + specifics > 0 || (activity && rest.length <= 3);
  if (verb === 'be' && party.kind === 'relation') return specifics > 0 || matches(rest, 'a|an *') || rest.some(isConcrete);
  return concrete + specifics > 0 || (habit && activity && rest.length <= 2);
}
