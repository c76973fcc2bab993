import { expect, it } from 'vitest';
import { splitQuestions } from './split.js';

it.each([
  ['Where do I live and what is my boat called?', ['Where do I live', 'what is my boat called?']],
  [
    "What's my blood type? And who insures the van?",
    ["What's my blood type?", 'who insures the van?'],
  ],
  [
    'Which port is staging on, and who owns the pager?',
    ['Which port is staging on', 'who owns the pager?'],
  ],
  ['Do I eat fish and do I drink?', ['Do I eat fish', 'do I drink?']],
  ['我住在哪里？我的猫叫什么？', ['我住在哪里？', '我的猫叫什么？']],
  [
    'Who is my dentist and where does she work?',
    ['Who is my dentist', 'where does she work? (dentist)'],
  ],
])('splits %j', (query, parts) => {
  expect(splitQuestions(query)).toEqual(parts);
});

it.each([
  'What did Ana and Ben cook?',
  'Do I like salt and vinegar?',
  'What did I say when I arrived and when I left?',
  'I am off to Oslo. What should I pack?',
  'Who and when?',
  'Why? How? When? Where?',
  'Where is the key? '.repeat(40),
  '',
])('leaves %j whole', (query) => {
  expect(splitQuestions(query)).toEqual([]);
});
