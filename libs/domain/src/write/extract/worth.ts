import { partyOf } from '../classify/party.js';
import { PREPOSITIONS } from '../grammar/function-words.js';
import { matches } from '../grammar/pattern.js';
import { isFirstPerson } from '../grammar/voice.js';
import { wordSet } from '../grammar/word-set.js';
import { has, isIn } from '../grammar/words.js';
import type { Draft } from './draft.js';
import { isConcrete, isSpecific, substanceOf } from './substance.js';

/** A `slight` statement is kept only when its message has nothing better to say. */
export type Worth = 'solid' | 'slight' | 'none';

/** Verbs of opinion, wish and conversation: what follows them is not asserted, or will not last. */
const PASSING = wordSet(`
  think guess hope wish wonder suppose bet agree appreciate thank understand know mean see hear believe
  doubt imagine promise apologize apologise say tell ask admire sound seem wait feel let dream assume
  claim joke picture realize realise remember forget`);
const FEELINGS = wordSet(`
  glad happy sure sorry grateful thankful proud excited stoked thrilled lucky blessed curious ready
  determined confident here fine good okay amazed impressed pumped psyched hopeful tired back game up
  down eager`);
const TRAITS = wordSet(`
  pregnant diabetic asthmatic celiac coeliac dyslexic autistic deaf blind colourblind colorblind disabled
  bilingual gay lesbian bisexual trans transgender nonbinary sober introverted adopted`);
const ENCOURAGEMENT = wordSet(
  'give forget remember believe stay be let lose doubt underestimate dream know mind',
);
const HEDGES = wordSet('if unless maybe perhaps probably hopefully whether almost nearly');
/** With these, one plain noun is a whole fact: "I keep bees", "I adopted a puppy". */
const TELLING = wordSet(`
  have own keep play speak collect teach study learn drive ride wear drink eat grow breed coach write
  use run like love enjoy hate dislike adore prefer stand adopt buy sell win join start finish open
  launch break injure publish visit graduate marry`);

/** These say nothing without a noun: "had a blast", "was bored". */
const LIGHT = wordSet('be have get do make take');

function worthOfInstruction({ clause, reading }: Draft): Worth {
  if (/^instruction\.(?:reply|address_as)/.test(reading.topicKey)) return 'solid';
  const names = clause.rest.some((word) => isConcrete(word) || isSpecific(word));
  if (
    clause.verb === 'let' ||
    clause.lead.some((word) => isIn(word, HEDGES) && word.lower !== 'if') ||
    matches(clause.rest, 'how *')
  )
    return 'none';
  const cheers =
    (ENCOURAGEMENT.has(clause.verb) && !names) || (clause.verb === 'stop' && clause.negated);
  const vague =
    clause.rest.length > 0 &&
    clause.rest.every((word) => has(word, 'Pronoun') || isIn(word, PREPOSITIONS));
  return cheers || vague ? 'none' : 'solid';
}

function isPassing({ clause }: Draft): boolean {
  const { verb, rest, tense, progressive } = clause;
  const considers =
    /^(?:think|hope)$/.test(verb) &&
    (matches(rest, 'to *') || (progressive && matches(rest, 'of|about #Gerund *')));
  const witnessed = verb === 'see' && tense !== 'present' && !matches(rest, 'how|that|what|i *');
  const acquainted =
    verb === 'know' && (tense === 'perfect' || rest.some((word) => has(word, 'Demonym')));
  const recounts = /^(?:hear|remember|forget|admire)$/.test(verb) && substanceOf(rest) >= 3;
  if (PASSING.has(verb)) return !considers && !witnessed && !acquainted && !recounts;
  if (verb === 'look')
    return (
      !matches(rest, 'for|to|into|after *') ||
      matches(rest, 'for *? advice|tips|ideas|suggestions|recommendations|help *?')
    );
  if (
    /^(?:have|need|want|get)$/.test(verb) &&
    matches(
      rest,
      'a|an|some|one|another? #Adjective|quick|more|few? question|questions|help|advice|idea|ideas|tips *?',
    )
  )
    return true;
  const feels = verb === 'be' && rest.slice(0, 2).some((word) => isIn(word, FEELINGS));
  return feels && (matches(rest, '*? sorry|glad|happy|sure|curious *') || substanceOf(rest) < 2.5);
}

function graded(substance: number, slight: number, solid: number): Worth {
  return substance >= solid ? 'solid' : substance >= slight ? 'slight' : 'none';
}

function worthOfOwn({ clause, reading }: Draft, substance: number): Worth {
  const { verb, rest, tense, progressive, subject, verbs } = clause;
  if (tense === 'modal')
    return matches(verbs, 'would *? like|love') ? graded(substance, 2, 4) : 'none';
  if (tense === 'future')
    return rest.some(isSpecific) ? graded(substance, 1.5, 3) : graded(substance, 2, 9);
  const undated = substanceOf(clause.words.filter((word) => !has(word, 'When')));
  if (LIGHT.has(verb) && undated === 0 && tense !== 'present') return 'none';
  if (matches(verbs, 'can *') && !clause.negated && undated < 2.5 && !TELLING.has(verb))
    return 'none';
  // Between two people, a "we" in the present tense is mostly a pleasantry about them both.
  if (
    subject[0]?.lower === 'we' &&
    tense === 'present' &&
    !progressive &&
    !TELLING.has(verb) &&
    !rest.some(isSpecific)
  )
    return graded(substance, 2.5, 2.5);
  const habit = tense === 'present' && !progressive && verb !== 'be';
  if (habit && rest.length === 0) {
    return verbs.length === 1 && !/^(?:do|have|try|get|go|need|want|care|will|can)$/.test(verb)
      ? 'solid'
      : 'none';
  }
  const brief = rest.length <= 4;
  const trait =
    rest.length === 1 && (isIn(rest[0], TRAITS) || rest[0]?.lower.includes('-') === true);
  if (verb === 'be' && brief && tense === 'present')
    return trait ? 'solid' : graded(substance, 1, 1);
  if (brief && rest.some(isSpecific)) return 'solid';
  if (reading.topicKey === 'likes' && !brief) return graded(substance, 1, 2.5);
  return TELLING.has(verb) && brief
    ? graded(substance, 0.5, 1)
    : graded(substance, 1, tense === 'present' ? 2.5 : 2);
}

/** Whether a statement would still tell someone something a month from now. */
export function worthOf(draft: Draft, speaker: string): Worth {
  const { clause, reading } = draft;
  const { words, subject, rest, tense, verb } = clause;
  if (reading.type === 'instruction') return worthOfInstruction(draft);
  if (words.some((word) => isIn(word, HEDGES))) return 'none';
  const substance = substanceOf(words);
  if (reading.type === 'task') return graded(substance, 0.5, 0.5);
  // The last test is for a command whose verb was taken for a noun.
  if (
    tense === 'imperative' ||
    subject.length === 0 ||
    matches(subject, 'both|some|many|most *?', '*? that the *')
  )
    return 'none';

  const { kind } = partyOf(subject, speaker);
  const named =
    kind === 'name' &&
    has(subject[0], 'Person') &&
    (reading.keyed || (verb !== 'be' && !has(subject[0], 'Owner')));
  const personal = kind === 'speaker' || kind === 'relation' || named;
  const specific = [...clause.lead, ...rest].some(isSpecific);
  if (reading.keyed && reading.topicKey !== 'likes') {
    const settled = reading.exclusive || reading.stance === 'denies' || specific;
    const setting =
      subject.length <= 4 && rest.length <= 3 && verb === 'be' && !has(subject[0], 'Gerund');
    if (
      personal
        ? settled || substance > 0 || rest.length <= 4
        : settled && (specific || (subject.some(isConcrete) && rest.length <= 4))
    )
      return 'solid';
    if (verb === 'use' && matches(subject, 'my|our *')) return 'solid';
    if (
      setting &&
      matches(subject, 'my|our|the *') &&
      subject.some(isConcrete) &&
      rest.some(isConcrete)
    )
      return 'slight';
  }
  if (isPassing(draft) || matches(words, "we *? both|other|other's *?")) return 'none';
  if (personal) return worthOfOwn(draft, substance);
  if (tense === 'modal' || tense === 'future')
    return specific && tense === 'future' ? graded(substance, 3, 3) : 'none';
  const comments = verb === 'be' && !specific && has(rest.at(-1), 'Adjective', 'Gerund');
  if (comments || (has(subject[0], 'Place') && !specific)) return 'none';
  if (words.some(isFirstPerson))
    return graded(substance, matches(subject, 'my|our *') ? 1.5 : 2.5, specific ? 2.5 : 4);
  return words.some(isSpecific) ? graded(substance, 2, 3.5) : 'none';
}
