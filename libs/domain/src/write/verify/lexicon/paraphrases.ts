import { stemSet } from './word-classes.js';

/** Words that a faithful paraphrase puts for one another. */
const ALIKE = [
  'live reside resident residence move relocate settle based home',
  'work job employ employer employee hire join career profession occupation position role',
  'own owner have has had my our got buy purchase adopt keep',
  'buy purchase order got pick',
  'like love enjoy adore fond fan favourite prefer preference passion passionate into keen fun best interest',
  'attend go went visit been trip travel participate join',
  'start begin launch open took found new',
  'finish complete done graduate end',
  'make create build craft',
  'study learn student class course lesson major degree',
  'marry married wife husband spouse',
  'speak fluent language',
  'use run switch',
  'receive get got give gift',
  'help support assist encourage',
  'happy glad joy pleased thrilled excited',
  'hard difficult tough challenge struggle',
  'good great awesome amazing wonderful fantastic cool excellent nice lovely brilliant',
  'thank thanks grateful gratitude thankful appreciate',
  'important essential crucial key vital',
  'big large huge major',
  'small little tiny',
  'short brief concise terse',
  'answer reply respond response',
  'cost pay spend price',
  'win winner victory champion prize award trophy',
  'surgery operation',
  'family relative',
  'goal target aim',
  'find discover',
  'lend loan',
  'prepare ready',
  'organize arrange host',
  'improve better enhance',
  'display exhibit showcase show',
  'search seek hunt look',
  'choose pick select',
  'achieve accomplish',
  'grow expand',
  'fix repair mend',
  'relax unwind chill',
  'afraid scared fear frightened',
  'worried anxious nervous',
  'sad upset unhappy',
  'tired exhausted',
  'lonely alone',
  'cycle bike bicycle ride',
  'drive car',
  'run jog',
  'fly flight plane',
  'teach teacher',
  'hurt injure injury broke sprain',
  'ill sick unwell',
  'mother mum mom mama',
  'father dad papa',
  'grandmother grandma granny gran nan',
  'grandfather grandpa grandad',
  'child kid youngest eldest oldest',
  'husband hubby',
  'friend buddy pal mate companion',
  'colleague coworker',
  'boss manager supervisor',
  'roommate flatmate housemate',
  'doctor physician gp',
  'dog puppy pup',
  'cat kitten kitty',
  'flat apartment',
  'film movie',
  'photo picture pic photograph image',
  'shop store',
  'business biz company firm',
  'holiday vacation',
  'football soccer',
  'autumn fall',
  'grey gray',
  'television tv',
  'phone mobile smartphone',
  'daily day',
  'weekly week',
  'monthly month',
  'yearly annual year',
  'night tonight evening',
].map(stemSet);

/** A word on the left follows from any on the right, but not the other way about. */
const FOLLOWS: Readonly<Record<string, string>> = {
  child: 'son daughter baby',
  commute: 'work office',
  parent: 'mother father mum mom dad',
  sibling: 'sister brother',
  'partner spouse': 'wife husband',
  partner: 'girlfriend boyfriend fiance fiancee',
  'live reside': 'flat apartment house',
};

const GROUNDS = new Map<string, Set<string>>();
for (const [words, grounds] of [
  ...ALIKE.map((group) => [group, group] as const),
  ...Object.entries(FOLLOWS).map(([word, from]) => [stemSet(word), stemSet(from)] as const),
]) {
  for (const stem of words) GROUNDS.set(stem, new Set([...(GROUNDS.get(stem) ?? []), ...grounds]));
}

/** The stems of which any one, found in the source, supports this one. */
export function groundsFor(stem: string): ReadonlySet<string> {
  return GROUNDS.get(stem) ?? new Set();
}

const OPPOSITES =
  `buy/sell win/lose pass/fail succeed/fail accept/reject accept/decline approve/reject
  join/leave hire/fire marry/divorce open/close enable/disable allow/forbid increase/decrease
  raise/lower gain/lose add/remove include/exclude lend/borrow remember/forget confirm/cancel book/cancel
  good/bad great/terrible better/worse best/worst happy/sad easy/hard easy/difficult cheap/expensive
  early/late hot/cold light/dark long/short big/small large/small fast/slow high/low true/false
  on/off left/right strong/weak alive/dead married/single always/rarely often/rarely older/younger public/private`
    .split(/\s+/)
    .map((pair) => [...stemSet(pair.replace('/', ' '))]);

const OPPOSITE_PAIRS = new Set(
  OPPOSITES.flatMap((pair) => [pair.join(), pair.toReversed().join()]),
);
const UNDOES = /^(?:un|dis|non|im|ir)$/;

export function areOpposites(a: string, b: string): boolean {
  const [short, long] = a.length < b.length ? [a, b] : [b, a];
  const prefixed =
    short.length > 3 && long.endsWith(short) && UNDOES.test(long.slice(0, -short.length));
  return prefixed || OPPOSITE_PAIRS.has(`${a},${b}`);
}

/** Verbs that put down what the speaker said, thought or asked, as a third party reports it. */
export const REPORTING: ReadonlySet<string> =
  stemSet(`say tell mention state note report share describe
  express explain believe think feel find consider view see value appreciate acknowledge emphasize
  highlight stress suggest advise recommend encourage praise compliment congratulate admire thank ask offer agree`);

/** Words with which a summary frames what was said, and which add next to nothing. */
export const FRAMING: ReadonlySet<string> = new Set([
  ...REPORTING,
  ...stemSet(`user name call known include involve relate regard way kind type sort part time day year old
    age number current recent previous past future present new first specific particular usual general
    regular important importance significant special various different several certain activity
    experience hobby event place located location people person get take go make give put keep use set
    become want plan intend hope wish aim need able like conversation total favourite eat play
    read watch wear city town country language assistant`),
]);

/** Claims that change a profile, and so need a ground of their own however much else is right. */
export const WEIGHTY: ReadonlySet<string> = stemSet(
  'live reside own buy marry divorce born die dead pregnant allergic diagnose employ fired retire steal kill arrest ' +
    'win cheat betray sue bankrupt addicted depression disease disorder surgery',
);
