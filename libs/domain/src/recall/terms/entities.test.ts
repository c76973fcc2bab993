import { expect, it } from 'vitest';
import { entityTermsOf } from './entities.js';
import { tokenize } from './tokenize.js';

it.each([
  ['My dentist is called Ines', ['Ines']],
  ['Marek lives in Graz', ['Marek', 'Graz']],
  ["Priya's van broke down on Monday", ['Priya']],
  ['Thanks, Ben! Lovely day. The rain has gone.', []],
  ['OPS-142 is a bug in src/main.ts', ['OPS-142', 'src/main.ts']],
  ['我每天早上喝乌龙茶', []],
])('finds in %j the entities %j', (text, names) => {
  expect(entityTermsOf(text, [])).toEqual(names.map((name) => tokenize(name)[0]));
});

it('takes the entities that a memory is known to have, in any script or case', () => {
  expect(entityTermsOf('moved to the coast', ['porto'])).toEqual(tokenize('porto'));
});
