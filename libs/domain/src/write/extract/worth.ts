import { ATTRIBUTES } from '../classify/lexicon/attributes.js';
import { partyOf } from '../classify/party.js';
import { toolKindOf } from '../classify/readers/tools.js';
import { PREPOSITIONS } from '../grammar/function-words.js';
import { matches } from '../grammar/pattern.js';
import { isFirstPerson } from '../grammar/voice.js';
import { wordSet } from '../grammar/word-set.js';
import { has, isIn } from '../grammar/words.js';
import type { Words } from '../grammar/words.js';
import { UNNAMED_HUMAN } from '../turn.js';
import type { Draft } from './draft.js';
import { isPassing } from './passing-remarks.js';
import { isSmallTalk } from './small-talk.js';
import { isConcrete, isSpecific, substanceOf } from './substance.js';

/** A `slight` statement is kept only when its message has nothing better to say. */
export type Worth = 'solid' | 'slight' | 'none';

const TRAITS = wordSet(`
  pregnant diabetic asthmatic celiac coeliac dyslexic autistic deaf blind colourblind colorblind disabled
  bilingual gay lesbian bisexual trans transgender nonbinary sober introverted adopted`);
const ENCOURAGEMENT = wordSet(
  'give forget remember believe stay be let lose doubt underestimate dream know mind keep quit say',
);
const HEDGES = wordSet('if unless maybe perhaps probably hopefully whether almost nearly');
/** With these, one plain noun is a whole fact: "I keep bees", "I adopted a puppy". */
const TELLING = wordSet(`
  have own keep play speak collect teach study learn drive ride wear drink eat grow breed coach write
  use run like love enjoy hate dislike adore prefer stand adopt buy sell win join start finish open
  launch break injure publish visit graduate marry decide choose agree`);

/** These say nothing without a noun: "had a blast", "was bored". */
const LIGHT = wordSet('be have get do make take');

function worthOfInstruction({ clause, reading }: Draft): Worth {
  const ofReplies = matches(clause.rest, 'your|the|all? answers|replies|responses *');
  if (ofReplies || /^instruction\.(?:reply|address_as)/.test(reading.topicKey)) return 'solid';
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

function isTrait(words: Words): boolean {
  if (matches(words, 'allergic to *')) return true;
  return words.length === 1 && words.some((word) => isIn(word, TRAITS) || word.lower.includes('-'));
}

function graded(substance: number, slight: number, solid: number): Worth {
  return substance >= solid ? 'solid' : substance >= slight ? 'slight' : 'none';
}

function worthOfOwn({ clause, reading }: Draft, substance: number, speaker: string): Worth {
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
    speaker !== UNNAMED_HUMAN &&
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
  // A bare wish or a motive of the past needs something to hold on to.
  if (/^(?:want|wish|try)$/.test(verb) && rest[0]?.lower === 'to' && !rest.some(isSpecific))
    return graded(substance, 2, 3);
  const brief = rest.length <= 4;
  if (verb === 'be' && brief && tense === 'present')
    return isTrait(rest) ? 'solid' : graded(substance, 1, 1);
  if (brief && rest.some(isSpecific)) return 'solid';
  if (reading.topicKey === 'likes' && !brief) return graded(substance, 1, 2.5);
  return TELLING.has(verb) && brief
    ? graded(substance, 0.5, 1)
    : graded(substance, 1, tense === 'present' ? 2.5 : 2);
}

function worthOfOther({ clause }: Draft, substance: number, specific: boolean): Worth {
  const { words, subject, rest, tense, verb } = clause;
  if (tense === 'modal' || tense === 'future')
    return specific && tense === 'future' ? graded(substance, 3, 3) : 'none';
  const comments = verb === 'be' && !specific && has(rest.at(-1), 'Adjective', 'Gerund');
  if (comments || (has(subject[0], 'Place') && !specific)) return 'none';
  // "Dancing calms me" is a way to say that I dance.
  const pastime = subject.length <= 5 && has(subject[0], 'Gerund') && subject.some(isConcrete);
  if (pastime && words.some(isFirstPerson) && substance >= 2) return 'slight';
  // A tool's name marks a fact about a project, with or without a capital.
  const tooling =
    subject[0]?.lower === 'the' && tense === 'present' && toolKindOf(rest) !== undefined;
  if (tooling && substance >= 2) return 'slight';
  if (words.some(isFirstPerson))
    return graded(substance, matches(subject, 'my|our *') ? 1.5 : 2.5, specific ? 2.5 : 4);
  const generic =
    matches(subject, 'a|an|every *', '#Gerund *?', 'the #Gerund *', '#Plural') &&
    !has(subject[0], 'Person');
  if (generic && !rest.some((word) => has(word, 'Number', 'Code', 'When'))) return 'none';
  // A capital at the start proves little: "Confidence is key" is a saying, not a fact about someone.
  const saying =
    (verb === 'be' || matches(clause.verbs, 'can *') || clause.progressive) &&
    !has(subject[0], 'Person');
  return words.slice(saying ? 1 : 0).some(isSpecific) ? graded(substance, 2, 3.5) : 'none';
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
  const acts = has(subject[0], 'Person') && verb !== 'be' && !has(subject[0], 'Owner');
  const named = kind === 'name' && (acts || reading.keyed || rest[0]?.lower === 'allergic');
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
    if ((verb === 'use' || (setting && isTrait(rest))) && matches(subject, 'my|our *'))
      return 'solid';
    if (
      setting &&
      matches(subject, 'my|our|the *') &&
      subject.some(isConcrete) &&
      (rest.some(isConcrete) || (rest.length === 1 && isIn(subject.at(-1), ATTRIBUTES)))
    )
      return 'slight';
  }
  if (
    isPassing(draft) ||
    isSmallTalk(draft, speaker) ||
    matches(words, "we *? both|other|other's *?")
  )
    return 'none';
  const saysLittle = verb === 'be' && kind === 'relation' && substanceOf(rest) === 0;
  if (saysLittle && !isTrait(rest)) return 'none';
  if (verb === 'do' && has(rest[0], 'Sign')) return 'none';
  if (personal) return worthOfOwn(draft, substance, speaker);
  return worthOfOther(draft, substance, specific);
}
