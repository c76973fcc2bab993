import { wordGroups } from '../../grammar/word-set.js';
import { tagsOf } from './word-classes.js';

/** Everyday things of which one is easily put for another. */
const KINDS = {
  relative: `mother father parent sister brother sibling son daughter child children baby wife
    husband spouse partner girlfriend boyfriend fiance fiancee grandmother grandfather grandparent
    grandson granddaughter aunt uncle cousin niece nephew twin mum mom dad grandma grandpa kid`,
  acquaintance: `friend neighbour neighbor colleague coworker boss manager roommate flatmate landlord
    landlady tenant client customer classmate teammate mentor buddy ex guest`,
  occupation: `doctor nurse dentist vet surgeon therapist pharmacist teacher professor tutor
    student lawyer accountant engineer developer programmer designer architect analyst scientist
    chef baker waiter plumber electrician mechanic carpenter pilot farmer journalist librarian`,
  animal: `dog puppy cat kitten rabbit hamster parrot bird horse pony goat sheep cow pig
    chicken hen duck bee turtle tortoise snake lizard goldfish ferret rat`,
  vehicle: `car truck van bus train tram bike bicycle motorbike motorcycle scooter boat yacht
    plane ferry taxi subway`,
  instrument: `piano guitar violin viola cello flute clarinet oboe saxophone trumpet trombone
    drum harp banjo ukulele`,
  sport: `football soccer tennis basketball baseball golf rugby cricket hockey volleyball
    badminton squash swimming skiing surfing cycling rowing boxing yoga pilates karate judo chess`,
  drink: 'tea coffee milk juice beer wine whisky cider soda lemonade espresso latte',
  food: `meat beef pork lamb fish shellfish seafood egg cheese dairy gluten peanut nut almond soy
    bread rice pasta pizza sushi soup salad cake chocolate apple banana strawberry tomato mushroom onion`,
  diet: 'vegan vegetarian pescatarian keto halal kosher',
  colour: 'red orange yellow green blue purple pink brown black white grey gray silver gold',
  dwelling: 'house flat apartment cottage cabin bungalow villa dorm',
  device: 'laptop desktop phone tablet camera printer television',
  music: 'jazz classical pop blues folk techno opera reggae punk',
  limb: 'arm leg knee ankle wrist elbow shoulder hip neck foot finger toe',
  weekday: 'monday tuesday wednesday thursday friday saturday sunday weekend',
  month: 'january february april june july august september october november december',
  hour: 'morning afternoon evening night noon midnight',
  season: 'spring summer autumn winter',
  frequency: 'hourly daily weekly monthly yearly',
};

const PEOPLE = ['relative', 'acquaintance', 'occupation'];
const TIMES = ['weekday', 'month', 'hour', 'season', 'frequency'];
const KIND_OF = wordGroups(KINDS);
const NAMED_BY = wordGroups({
  relative: 'family relative',
  acquaintance: 'person',
  occupation: 'profession',
  animal: 'pet animal',
  vehicle: 'vehicle',
  instrument: 'instrument',
  sport: 'sport',
  drink: 'drink beverage',
  food: 'food',
  diet: 'diet',
  colour: 'colour color',
  dwelling: 'home',
  device: 'device',
  music: 'music',
});

function inAnyNumber(table: ReadonlyMap<string, string>, word: string): string | undefined {
  if (!word.endsWith('s')) return table.get(word);
  const forms = [word, word.slice(0, -1), word.replace(/ies$/, 'y').replace(/(?<=[osh])es$/, '')];
  return forms.map((form) => table.get(form)).find((kind) => kind !== undefined);
}

/** By the word and not its stem, which a manager shares with managing and boxing with a box. */
export function kindOf(word: string): string | undefined {
  return inAnyNumber(KIND_OF, word);
}

/** The kind that a word such as "pet" names. It follows from any thing of that kind. */
export function kindNamedBy(word: string): string | undefined {
  return inAnyNumber(NAMED_BY, word);
}

export function isTimeKind(kind: string | undefined): boolean {
  return TIMES.includes(kind ?? '');
}

export function isPersonKind(kind: string | undefined): boolean {
  return PEOPLE.includes(kind ?? '');
}

export function isSomebody(word: string): boolean {
  const kind = kindOf(word);
  return isPersonKind(kind) || kind === 'animal' || tagsOf(word).includes('Actor');
}
