import { wordGroups, wordSet } from '../../write/grammar/word-set.js';
import { stemOf } from '../../write/verify/lexicon/word-classes.js';

/** Stricter than the verifier's paraphrases: either word can stand for the other. */
const SAME = wordGroups({
  like: 'love enjoy adore fond fan keen',
  hate: 'dislike detest loathe',
  have: 'own possess',
  live: 'reside',
  buy: 'purchase',
  start: 'begin',
  finish: 'complete',
  fix: 'repair mend',
  choose: 'select',
  answer: 'reply response respond',
  short: 'brief concise',
  big: 'large',
  hard: 'difficult',
  afraid: 'scared frightened',
  allergy: 'allergic',
  intolerance: 'intolerant',
  diabetes: 'diabetic',
  asthma: 'asthmatic',
  dyslexia: 'dyslexic',
  ill: 'sick unwell',
  run: 'jog',
  bike: 'bicycle cycle',
  mother: 'mum mom',
  father: 'dad',
  grandmother: 'grandma granny gran',
  grandfather: 'grandpa grandad',
  child: 'kid',
  friend: 'buddy pal',
  colleague: 'coworker co-worker',
  manager: 'boss',
  roommate: 'flatmate housemate',
  doctor: 'physician gp',
  dog: 'puppy pup',
  cat: 'kitten kitty',
  flat: 'apartment',
  film: 'movie',
  photo: 'picture pic photograph',
  shop: 'store',
  company: 'firm',
  business: 'biz',
  holiday: 'vacation',
  television: 'tv',
  phone: 'smartphone',
  favourite: 'fave fav',
  database: 'db',
  repository: 'repo',
  production: 'prod',
  standup: 'stand-up',
  every: 'each',
});
const CANONICAL = new Map([...SAME].map(([word, same]) => [stemOf(word), stemOf(same)]));

/** Equal for the forms of a word and for its plain synonyms. */
export function termOf(word: string): string {
  const stem = stemOf(word);
  return CANONICAL.get(stem) ?? stem;
}

export function termSet(words: string): ReadonlySet<string> {
  return new Set([...wordSet(words)].map(termOf));
}

/** A statement says the same without them. */
export const FILLERS: ReadonlySet<string> = wordSet(`
  a an the this that these those some it its of in on at as and so such much lot lots bit pretty
  be am is are was were been being do does did 's there here always generally truly named called
  they them their he him his she her i me my we us our myself themselves`);

/** They join a verb to an activity, and say little themselves. */
export const LIGHT_VERBS: ReadonlySet<string> = wordSet(
  'go have do take attend get play make be finish complete head hit practise practice enjoy',
);

/** One sitting of an activity: a yoga class is yoga. */
export const SITTINGS: ReadonlySet<string> = termSet(
  'class lesson session practice rehearsal training game match round workout appointment',
);

/** Nouns that any two statements may share without being about one thing. */
export const VAGUE_NOUNS: ReadonlySet<string> = termSet(`
  thing something anything everything nothing someone anyone everyone other others one ones people
  person guy lot bunch couple kind sort type way part side bit place spot time day week month year
  weekend morning afternoon evening night today hour minute while experience event activity fun
  blast favourite friend family home photo love support help thanks feeling chance opportunity plan
  difference look try go start stuff ton user assistant self top end rest number name new trip
 piece dude folk`);
