import { singularOf } from '../grammar/inflect.js';
import { matches } from '../grammar/pattern.js';
import { wordSet } from '../grammar/word-set.js';
import { has } from '../grammar/words.js';
import type { Words } from '../grammar/words.js';
import { UNNAMED_HUMAN } from '../turn.js';
import type { Draft } from './draft.js';
import { isConcrete, isSpecific, substanceOf } from './substance.js';

/** Kinds of thing that mean little until one is named or described. */
const UNNAMED_KINDS = wordSet(
  'book story article film movie show series song app tool site project task event meeting recipe game offer name',
);
/** To make or come by such a thing is news, even unnamed. */
const ACHIEVES = wordSet(
  'write finish publish launch release win buy sell direct record build start',
);

/** What people say to keep a conversation going. Each kind stops being so once it names something. */
export function isSmallTalk({ clause }: Draft, speaker: string): boolean {
  const { words, subject, verb, rest, tense } = clause;
  if (words.some(isSpecific)) return false;

  const takesLeave = verb === 'be' && matches(rest, 'off to *');
  // Between two people, "I love the colours" is about what the other has just shown.
  const compliments =
    speaker !== UNNAMED_HUMAN &&
    tense === 'present' &&
    /^(?:love|like)$/.test(verb) &&
    matches(rest, 'all? the *');
  const sumsUp =
    verb === 'have' &&
    matches(rest, 'a|an|some * time|times|day|moment *?') &&
    substanceOf(words) <= 1;
  // "Running long races is my hobby" tells of me; "Seeing the team grow motivates me" is a sentiment.
  const muses = has(subject[0], 'Gerund') && subject.length > 3 && !matches(rest, 'on? my|our *');
  return (
    takesLeave || compliments || sumsUp || muses || (namesOnlyAKind(words) && !ACHIEVES.has(verb))
  );
}

function namesOnlyAKind(words: Words): boolean {
  const things = words.filter(isConcrete);
  return (
    things.length > 0 &&
    things.every(({ lower }) => UNNAMED_KINDS.has(lower) || UNNAMED_KINDS.has(singularOf(lower))) &&
    matches(words, '* a|an|some|many|another *')
  );
}
