import type { Random } from './random.js';
import * as words from './vocabulary.js';

const SLOTS: Record<string, (random: Random) => string> = {
  person: (random) => words.PEOPLE.usual(random),
  stranger: (random) => words.PEOPLE.rare(random),
  place: (random) => words.PLACES.usual(random),
  thing: (random) => words.THINGS.usual(random),
  oddity: (random) => words.THINGS.rare(random),
  quality: (random) => random.pick(words.QUALITIES),
  did: (random) => random.pick(words.DEEDS),
  do: (random) => random.pick(words.CHORES),
  relation: (random) => random.pick(words.RELATIONS),
  pastime: (random) => random.pick(words.PASTIMES),
  job: (random) => random.pick(words.JOBS),
  day: (random) => random.pick(words.DAYS),
  month: (random) => random.pick(words.MONTHS),
  number: (random) => String(2 + random.rank(400)),
};

/** A slot that `given` lacks is drawn and added to it, so that the next sentence can agree. */
export function fill(pattern: string, random: Random, given: Record<string, string> = {}) {
  return pattern.replace(/\{(\w+)\}/g, (_, slot) => (given[slot] ??= SLOTS[slot]!(random)));
}

export const FACTS = [
  'I {did} the {quality} {thing} with {person} last {day}.',
  'Yesterday I {did} a {thing} in {place} for {number} euros.',
  'My {relation} {person} {did} a {quality} {thing} last month.',
  'I went {pastime} near {place} with {person} last weekend.',
  'We {did} the {topic} {number} days ago.',
  'I am planning to visit {person} in {place} in {month}.',
  'I prefer the {quality} {thing} to the {topic}.',
  'I own a {quality} {thing} from {place}.',
  'I really like the {thing} that {person} {did}.',
];

/** Few enough that they come again, as repeats and as new values. */
export const STANDING_FACTS = [
  'I live in {place}.',
  'I work as a {job}.',
  'I love {pastime}.',
  'My manager is {person}.',
  'I go {pastime} every {day}.',
  'My {relation} {person} moved to {place}.',
];

export const ASKING = [
  'How should I {do} the {topic} before {day}?',
  'Could you explain the difference between a {topic} and a {thing}?',
  'What would a {quality} {thing} cost in {place}?',
  'Is there a quick way to {do} a {quality} {topic} without a {thing}?',
  'Can you suggest how to {do} the {thing}?',
  'Thanks, that helps a lot!',
  'Hmm, okay.',
];

export const ADVICE = [
  'A good first step is to {do} the {topic}, and then see whether the {thing} still fits.',
  'Many people find a {quality} {thing} easier to {do} than a {topic}.',
  'That depends on how {quality} the {topic} is, and on how often it gets used.',
  'It usually takes about {number} minutes to {do} a {thing}.',
  'Shops in {place} often have a {quality} {thing}, though prices vary.',
  'If that fails, {do} the {thing} and try again on {day}.',
  'That sounds like real progress with the {topic}.',
];

/** Each is said once, and its question has no other answer. */
export const PLANTED = [
  [
    '{stranger} lent me a {quality} {oddity} for the trip to {place}.',
    'What did {stranger} lend me for the trip to {place}?',
  ],
  [
    'I paid {number} euros for the {oddity} at the market in {place}.',
    'How much did the {oddity} from {place} cost?',
  ],
  [
    'I met my {relation} {stranger} at a {thing} fair in {place}.',
    'Where did I meet my {relation} {stranger}?',
  ],
  ['Last {day} I gave my {quality} {oddity} to {person}.', 'Who has my {quality} {oddity} now?'],
  [
    'I took a class on the {oddity} with {stranger} last week.',
    'When did I take the class with {stranger}?',
  ],
] as const;

/** Their words are common, so that they match more the more there is. */
export const OPEN_QUESTIONS = [
  'What do I know about the {quality} {thing}?',
  'What did I do with {person} in {month}?',
  'Where does my {relation} {person} live now?',
  'How many times have I gone {pastime} near {place}?',
  'What did you suggest for the {thing} last week?',
  'Which {thing} did {person} and I talk about, and what did it cost in {place}?',
];
