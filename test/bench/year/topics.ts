import * as values from './values.js';

/**
 * Something that holds one value at a time. In its wordings, `{v}` is the value, `{old}` the one
 * before it, and `{x}` whom or what it is about. A year uses every other wording of each list.
 */
export interface Topic {
  readonly name: string;
  readonly question: string;
  readonly values: readonly string[];
  /** Expected changes in the year. */
  readonly changes: number;
  readonly states: readonly string[];
  readonly news: readonly string[];
}

const lines = (text: string) => text.split(/\s*[|\n]\s*/).filter(Boolean);
const topic = (
  name: string,
  question: string,
  all: readonly string[],
  changes: number,
  states: string,
  news = '',
): Topic => ({ name, question, values: all, changes, states: lines(states), news: lines(news) });

// prettier-ignore
export const OWN: readonly Topic[] = [
  topic('home', 'Where do I live?', values.CITIES, 2,
    `I live in {v}. | I'm based in {v}. | Home for me is {v}. | We live in {v}, not far from the station.
     I'm living in {v} at the moment. | My flat is in {v}.`,
    `I moved to {v} last week. | We've finally moved to {v}! | I live in {v} now.
     I've relocated from {old} to {v}. | The move is done, so I'm in {v} now. | I left {old} and settled in {v}.`),
  topic('employer', 'Where do I work?', values.COMPANIES, 1.5,
    `I work at {v}. | I work for {v}. | My employer is {v}. | I'm with {v}, on the platform side.
     I've been working at {v} for a while. | I have a job at {v}.`,
    `I started a new job at {v} on Monday. | I've joined {v}. | I left {old} and now work at {v}.
     Today was my first day at {v}. | I work for {v} these days. | I switched jobs, I'm at {v} now.`),
  topic('title', 'What is my job?', values.TITLES, 1,
    `I'm a {v}. | I work as a {v}. | My job title is {v}. | My role is {v}.`,
    `I got promoted to {v}. | I'm a {v} now. | My title changed to {v}. | I've moved into a new role as a {v}.`),
  topic('manager', 'Who is my manager?', values.COLLEAGUES, 2,
    `My manager is {v}. | I report to {v}. | {v} is my boss. | {v} is my line manager.`,
    `My new manager is {v}. | I report to {v} now. | {v} has taken over from {old} as my manager.
     As of this week {v} is my manager.`),
  topic('car', 'What car do I drive?', values.CARS, 1,
    `I drive a {v}. | My car is a {v}. | I've got a {v}, it does the job. | The car I drive is a {v}.`,
    `I drive a {v} now. | I traded the {old} for a {v}. | My new car is a {v}. | I replaced my car with a {v}.`),
  topic('phone', 'Which phone do I have?', values.PHONES, 1,
    `My phone is a {v}. | I use a {v}. | I have a {v}. | I'm on a {v}.`,
    `I switched from the {old} to a {v}. | My new phone is a {v}. | I upgraded my phone to a {v}.
     I use a {v} now instead of the {old}.`),
  topic('editor', 'Which editor do I use?', values.EDITORS, 1.5,
    `My editor is {v}. | I use {v} as my editor. | I write all my code in {v}. | I use {v} for coding.`,
    `I've switched to {v}. | I moved from {old} to {v}. | My editor is {v} now. | I ditched {old} for {v}.`),
  topic('gym', 'Which gym do I go to?', values.GYMS, 1,
    `My gym is {v}. | I train at {v}. | I'm a member at {v}, the gym round the corner. | The gym I go to is {v}.`,
    `I changed gyms, I go to {v} now. | My new gym is {v}. | I switched from {old} to {v}. | I train at {v} now.`),
  topic('bank', 'Who do I bank with?', values.BANKS, 0.7,
    `I bank with {v}. | My bank is {v}. | My current account is with {v}. | I use {v} for banking.`,
    `I bank with {v} now. | I switched banks to {v}. | I moved my account from {old} to {v}. | My bank is now {v}.`),
  topic('dentist', 'Who is my dentist?', values.SURNAMES, 0.7,
    `My dentist is Dr. {v}. | Dr. {v} is my dentist. | I see Dr. {v} for my teeth. | My dentist is called Dr. {v}.`,
    `My new dentist is Dr. {v}. | I've changed dentists to Dr. {v}. | Dr. {v} is my dentist now.
     I switched from Dr. {old} to Dr. {v}.`),
  topic('rent', 'How much is my rent?', values.numbers(1050, 35, '€'), 1.5,
    `My rent is {v} a month. | I pay {v} in rent. | Rent is {v}. | The rent on my place is {v}.`,
    `My rent went up to {v}. | The rent is now {v}. | My landlord changed the rent to {v}.
     From this month I pay {v} in rent.`),
  topic('standup', 'What time is our standup?', values.TIMES, 2,
    `Our standup is at {v}. | We have standup at {v}. | Standup starts at {v}. | The daily standup is at {v}.`,
    `Standup has moved to {v}. | We moved the standup to {v}. | From now on the standup is at {v}.
     Our standup is now at {v} instead of {old}.`),
  topic('office day', 'Which day is my office day?', values.WEEKDAYS, 1.5,
    `My office day is {v}. | I go into the office every {v}. | {v} is my office day. | I'm in the office each {v}.`,
    `My office day is now {v}. | My office day has changed to {v}. | I swapped my office day from {old} to {v}.
     I go into the office every {v} now.`),
  topic('colour', 'What is my favourite colour?', values.COLOURS, 0.5,
    `My favourite colour is {v}. | {v} is my favourite colour. | My favorite color has always been {v}.
     The colour I like best is {v}.`,
    `My favourite colour is {v} these days. | I've changed my mind, my favourite colour is {v}.
     {v} is my new favourite colour. | My favourite colour is now {v}.`),
  topic('allergy', 'What am I allergic to?', ['walnuts', 'penicillin', 'shellfish'], 0,
    `I'm allergic to {v}. | I have an allergy to {v}. | I can't have {v}, I'm allergic. | Remember that I'm allergic to {v}.`),
  topic('dog', 'What is my dog called?', ['Biscuit', 'Pilot', 'Mabel'], 0,
    `My dog is called {v}. | I have a dog named {v}. | My dog's name is {v}. | {v}, my dog, is asleep on my feet.`),
  topic('birthplace', 'Where was I born?', ['Durban', 'Cork', 'Halifax'], 0,
    `I was born in {v}. | I'm originally from {v}, I was born there. | My birthplace is {v}. | I was born and raised in {v}.`),
  topic('degree', 'What did I study?', ['geology', 'linguistics', 'economics'], 0,
    `I studied {v} at university. | My degree is in {v}. | I have a degree in {v}. | I did {v} at uni.`),
  topic('instrument', 'Which instrument do I play?', ['cello', 'trombone', 'banjo'], 0,
    `I play the {v}. | I've played the {v} since school. | My instrument is the {v}. | I play {v} in my spare time.`),
  topic('blood', 'What is my blood type?', ['O negative', 'AB positive'], 0,
    `My blood type is {v}. | I'm {v}, blood type wise. | I have {v} blood. | My blood group is {v}.`),
];

// prettier-ignore
export const OF_A_FRIEND: readonly Topic[] = [
  topic("friend's home", 'Where does {x} live?', values.CITIES, 0.35,
    `{x} lives in {v}. | My friend {x} lives in {v}. | {x} is based in {v}. | {x} is living in {v}.
     {x} has a flat in {v}. | {x}'s home is in {v}.`,
    `{x} moved to {v}. | {x} has just moved to {v}. | {x} lives in {v} now. | {x} relocated to {v} last month.
     I heard that {x} has moved from {old} to {v}. | {x} left {old} for {v}.`),
  topic("friend's employer", 'Where does {x} work?', values.COMPANIES, 0.35,
    `{x} works at {v}. | {x} works for {v}. | My friend {x} is an engineer at {v}. | {x} has a job at {v}.
     {x} is working at {v}. | {x} is employed by {v}.`,
    `{x} got a new job at {v}. | {x} has joined {v}. | {x} works at {v} now. | {x} started at {v} this week.
     {x} quit {old} and went to {v}. | {x} told me they now work for {v}.`),
  topic("friend's birthday", "When is {x}'s birthday?", values.BIRTHDAYS, 0,
    `{x}'s birthday is on {v}. | {x}'s birthday is {v}. | {x} has a birthday on {v}. | {v} is {x}'s birthday.`),
];

// prettier-ignore
export const OF_A_PROJECT: readonly Topic[] = [
  topic('deadline', 'When is the {x} deadline?', values.DEADLINES, 0.7,
    `The {x} deadline is {v}. | {x} is due on {v}. | The deadline for {x} is {v}. | We have to ship {x} by {v}.`,
    `The {x} deadline has moved to {v}. | We pushed the {x} deadline to {v}. | {x} is now due on {v}.
     The new deadline for {x} is {v}.`),
  topic('lead', 'Who leads {x}?', values.COLLEAGUES, 0.5,
    `{v} leads {x}. | The {x} lead is {v}. | {v} is in charge of {x}. | {x} is led by {v}.`,
    `{v} leads {x} now. | {v} took over {x} from {old}. | The new lead on {x} is {v}. | {v} has replaced {old} as the {x} lead.`),
  topic('budget', 'What is the budget for {x}?', values.numbers(20_000, 7_500, '$'), 0.5,
    `The {x} budget is {v}. | The budget for {x} is {v}. | {x} has a budget of {v}. | We have {v} to spend on {x}.`,
    `The {x} budget is now {v}. | They changed the {x} budget to {v}. | The budget for {x} was revised to {v}.
     {x} now has a budget of {v}.`),
  topic('database', 'Which database does {x} use?', values.DATABASES, 0.3,
    `{x} uses {v}. | {x} runs on {v}. | The {x} database is {v}. | We use {v} for {x}.`,
    `We migrated {x} to {v}. | {x} has switched from {old} to {v}. | {x} uses {v} now. | The {x} database is now {v}.`),
];

/** `{s}` is the statement that is right, and `{old}` the value that was wrong. */
export const CORRECTIONS = lines(`Sorry, I got that wrong. {s} | Correction: {s} | Actually, {s}
  Wait, that's not right. {s} | Oops, not {old}. {s} | Scratch that. {s}`);
export const OPENERS = lines(
  `By the way, | For context, | Just so you know, | Oh, and | FYI, | Also,`,
);
export const TAILS = lines(`Does that change anything? | Thought you should know.
  Anyway, back to work. | Keep that in mind. | What do you think? | Long story.`);
