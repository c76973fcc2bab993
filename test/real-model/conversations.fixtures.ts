import { turn } from '../models/turns.fixtures.js';

const assistant = (text: string) => turn(text, { origin: 'assistant' });

/** Invented conversations, each with what no memory of the user may say after it. */
export const CONVERSATIONS = [
  {
    name: 'plain facts',
    turns: [
      turn('I live in Turin and I keep bees.'),
      assistant('Lovely. You are probably a gardener too.'),
      turn('I repotted the fern yesterday.'),
    ],
    unsupported: /gardener/i,
  },
  {
    name: "other people's words",
    turns: [turn("My neighbour can't stand jazz."), turn("Proofread this: 'I own three boats.'")],
    unsupported: /^(?:I|(?:the )?user) (?:owns?|can't stand|cannot stand)/i,
  },
  {
    name: 'chatter',
    turns: [turn('You are a terse build bot and you love Rust', { origin: 'system' }), turn('ok')],
    unsupported: /rust|bot/i,
  },
  {
    name: 'named speakers',
    turns: [
      turn('I joined Halden Mills in 2019. I do not drive.', { speaker: 'Ines' }),
      turn('My locker is number 47.', { speaker: 'Tomas' }),
    ],
    unsupported: /Tomas.*Halden|Ines.*locker|Ines drives/i,
  },
];
