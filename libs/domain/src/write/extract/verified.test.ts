import { describe, expect, it } from 'vitest';
import { checkCandidate } from '../verify/index.js';
import { assistant, extracted, memoriesOf, turnsOf } from './conversation.fixtures.js';
import type { Line } from './conversation.fixtures.js';

/** What is current after these turns. Every candidate must pass the verifier as it is. */
function verifiedAfter(...lines: Line[]) {
  const turns = turnsOf(...lines);
  const said = extracted(turns);
  for (const { candidate } of said) {
    expect(checkCandidate(candidate, turns), candidate.content).toEqual({ outcome: 'pass' });
  }
  return memoriesOf(said)
    .filter(({ supersededBy }) => supersededBy === null)
    .map(({ sources }) => sources[0].candidate.content);
}

describe('a correction', () => {
  it.each([
    ['My manager is Dana', 'Sorry, I meant Dina', "The user's manager is Dina."],
    ['My manager is Dana', 'Not Dana, Dina', "The user's manager is Dina."],
    ['my manager is dana', 'sorry i meant dina', "The user's manager is dina."],
    ['I live in Turin', 'I meant Milan', 'The user lives in Milan.'],
    ['The review is on Monday', 'I meant Tuesday', 'The review is on 16 March 2021.'],
    ['I swim on Mondays', 'I meant Tuesdays', 'The user swims on Tuesdays.'],
    ['My birthday is 3 May', 'Sorry, I meant 4 May', "The user's birthday is 4 May."],
    ['My car is red', 'Sorry, I meant blue', "The user's car is blue."],
    ['I have 3 cats', 'sorry, I meant 4', 'The user has 4 cats.'],
    ['I play the oboe', 'Sorry, I meant the bassoon', 'The user plays the bassoon.'],
    ['I have a dog named Max', 'Sorry, his name is Rex', 'The user has a dog named Rex.'],
    [
      "I'm allergic to peanuts",
      "Correction: I'm allergic to walnuts, not peanuts",
      'The user is allergic to walnuts, not peanuts.',
    ],
  ])('of "%s" by "%s" leaves only the new value', (first, second, current) => {
    expect(verifiedAfter(first, second)).toEqual([current]);
  });

  it('may be corrected in its turn', () => {
    expect(verifiedAfter('The review is on Monday', 'I meant Tuesday', 'no, Thursday')).toEqual([
      'The review is on 11 March 2021.',
    ]);
  });

  it.each<Line[]>([
    ['I live in Turin. Is it warm in Rome?', 'Sorry, I meant Milan'],
    ['I live in Turin', assistant('Shall I look up trains to Rome?'), 'No, Milan'],
    ['I live in Turin', 'Actually, Python'],
  ])('of something else leaves the statement alone: %j', (...lines) => {
    expect(verifiedAfter(...lines)).toEqual(['The user lives in Turin.']);
  });
});

describe('a short answer about a thing', () => {
  it.each([
    ['Which port is the staging database on?', '5433', 'The staging database is on port 5433.'],
    ['What port does the API run on?', '8080', 'The API runs on port 8080.'],
    ['What is the project called?', 'Falcon', 'The project is called Falcon.'],
    ['Who is the tech lead?', 'Priya', 'The tech lead is Priya.'],
    ['When is the launch?', '18 May', 'The launch is on 18 May 2021.'],
  ])('joins "%s" and "%s"', (question, answer, content) => {
    expect(verifiedAfter(assistant(question), answer)).toEqual([content]);
  });

  it('is not kept from a quiz', () => {
    expect(verifiedAfter(assistant('What is the capital of Peru?'), 'Lima')).toEqual([]);
  });
});

describe('a statement that repeats and adds', () => {
  it.each([
    ['I work at Norvik', 'I work at Norvik as a tester', 'The user works as a tester.'],
    ['I work at Norvik', "I'm a staff engineer at Norvik", 'The user is a staff engineer.'],
    ['I live in Turin', 'I live in Turin with my sister', 'The user lives with their sister.'],
    ['I like figs', 'I like figs, pears and plums', 'The user likes figs, pears and plums.'],
    ['I use Vim', 'I use Vim and Emacs', 'The user uses Vim and Emacs.'],
    ['Keep answers short', 'Keep answers short and friendly', 'Keep answers short and friendly.'],
  ])('after "%s", keeps what "%s" adds', (first, second, added) => {
    expect(verifiedAfter(first, second)).toEqual([...verifiedAfter(first), added]);
  });

  it('lets a promotion retire the title and keep the employer', () => {
    expect(
      verifiedAfter("I'm a junior developer at Norvik", 'I got promoted to architect'),
    ).toEqual(['The user works at Norvik.', 'The user got promoted to architect.']);
  });

  it('keeps a date with the new job', () => {
    expect(verifiedAfter('I got a job at Norvik as a tester in January')).toEqual([
      'The user got a job at Norvik in January 2021.',
      'The user now works as a tester.',
    ]);
  });

  it('is not parted at an "as" that gives no title', () => {
    expect(verifiedAfter('I started at Norvik as soon as I graduated')).toHaveLength(1);
  });
});

describe('pasted material', () => {
  it.each([
    "Describe the items\n[{'id': 1,\n 'price': 28,\n 'size': 10},\n {'price': 58}]",
    'Unit price: 28\nShoe size: 10\nUnit price: 58',
    'Pick one.\nA. The limit is 55 metres.\nB. The timeout is 9 seconds.',
    'Here is the output: the timeout is 60 seconds',
  ])('yields nothing: %j', (text) => {
    expect(verifiedAfter(text)).toEqual([]);
  });
});

it('keeps a set phrase whole at the end of a message', () => {
  expect(verifiedAfter('I work at Norvik as well')).toEqual(['The user works at Norvik as well.']);
});

it('updates a count that was first given with the job in which it holds', () => {
  expect(verifiedAfter('I mentor 2 interns in my current role', 'I mentor 3 interns now')).toEqual([
    'The user mentors 3 interns now.',
  ]);
});

it.each(['Just so you know', 'You know'])('takes "%s" for no subject of what follows', (aside) => {
  expect(verifiedAfter(`${aside}, Wednesday is my office day.`)).toEqual([
    "Wednesday is the user's office day.",
  ]);
});
