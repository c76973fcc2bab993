import { describe, expect, it } from 'vitest';
import { profile, read } from './data.fixtures.js';
import type { Sample } from './sample.js';

const questions = Array.from({ length: 10 }, (_, n) => ({
  query: `Q${n}`,
  kind: n < 3 ? 'few' : 'many',
}));
const profiles = [...'abcdef'].map((name) => profile({ profile: name, questions }));

async function drawn(sample: Sample, all: unknown[] = profiles) {
  const { cases } = await read(all, sample);
  return cases.flatMap(({ name, questions }) => questions.map(({ key }) => name + key)).sort();
}

describe('a sample', () => {
  it('depends on its seed and not on the order of the file, and lies within a larger one', async () => {
    const five = await drawn({ questions: 5 });
    expect(five).toHaveLength(5);
    expect(await drawn({ questions: 5 }, profiles.toReversed())).toEqual(five);
    expect(await drawn({ questions: 20 })).toEqual(expect.arrayContaining(five));
    expect(await drawn({ questions: 5, seed: 2 })).not.toEqual(five);
  });

  it('takes whole profiles, by number or by name, and kinds', async () => {
    expect(await drawn({ profiles: 2 })).toHaveLength(20);
    expect(await drawn({ only: ['c'], kinds: ['few'] })).toEqual(['cQ0', 'cQ1', 'cQ2']);
  });

  it('leaves out a profile of which nothing is asked', async () => {
    expect((await read(profiles, { questions: 1 })).cases).toHaveLength(1);
  });

  it('refuses a name that the file does not have, and lists those that it has', async () => {
    await expect(drawn({ kinds: ['fwe'] })).rejects.toThrow('no kind "fwe". It has few, many.');
  });
});
