import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  entityKeyOf,
  evolutionOf,
  findContradictions,
  findLinks,
  findMerges,
  graphOf,
  mergeOf,
  reviewByRules,
  tellsTaskIsDone,
  unifyEntities,
} from './index.js';
import { nearAll, type Telling, told } from './memories.fixtures.js';

type Line = string | Telling;

function pair(first: Line, second: Line) {
  const [older, newer, ...more] = told(first, second);
  expect([older?.validTo, newer?.validTo, more]).toEqual([null, null, []]);
  return [older!, newer!] as const;
}

describe('a merge', () => {
  it.each([
    ['I have a dog named Rex.', 'I own a dog called Rex.'],

    ['I have a cat named Miso.', 'My cat is called Miso.'],
    [
      "Ana's dog is called Rex.",
      { text: "Rex is the name of Ana's dog.", origin: 'remembered' as const },
    ],
    ['I am allergic to penicillin.', 'I have a penicillin allergy.'],
    ['I love jogging in the park.', 'I really enjoy running in the park.'],
    ['I bought a bike on 1 March 2021.', 'On 1 March 2021 I purchased a bicycle.'],
    ['I like horror movies.', 'I am a big fan of horror films.'],
  ])('joins %j and %j', (first, second) => {
    const [a, b] = pair(first, second);
    expect(findMerges(b, nearAll([a]))).toHaveLength(1);
  });

  it.each<[string, ...Line[]]>([
    ['a subject', 'My sister plays the cello.', 'My brother plays the cello.'],
    ['a number', 'I ran 5 km on 1 March 2021.', 'I ran 8 km on 1 March 2021.'],
    ['a name', 'I have a dog named Rex.', 'I have a dog named Max.'],
    ['a date', 'I went swimming today.', 'I went swimming today.'],
    ['a negation', 'I own a red bike.', 'I do not possess a red bicycle.'],
    ['a tense', 'I will visit Lisbon.', 'I visited Lisbon.'],
    [
      'the end of a long text',
      ...['red', 'blue'].map((end) => ({
        text: `${'So it goes. '.repeat(200)}${end}`,
        origin: 'remembered' as const,
      })),
    ],
    ['a weekday', 'I teach pottery on Mondays.', 'I teach pottery on Fridays.'],
    ['a direction', 'I commute from Leeds to York.', 'I commute from York to Leeds.'],
    [
      'metadata',
      { text: 'I like horror movies.', metadata: { app: 'a' } },
      { text: 'I like horror films.', metadata: { app: 'b' } },
    ],
    [
      "a caller's key",
      { text: 'The port is 80.', topicKey: 'web' },
      { text: 'The port is 80.', topicKey: 'proxy' },
    ],
    [
      'two pins',
      { text: 'I like horror movies.', pinned: true },
      { text: 'I like horror films.', pinned: true },
    ],
  ])('is blocked by %s, whoever proposes it', (_, first, second) => {
    expect(mergeOf(...pair(first!, second!))).toBeNull();
  });

  it.each([
    ['I like running.', 'I like running shoes.'],
    ['I am a doctor.', 'I have a doctor.'],
  ])('does not join "%s" and "%s", however similar their vectors', (first, second) => {
    const [a, b] = pair(first, second);
    expect(findMerges(b, nearAll([a], 0.99))).toEqual([]);
  });

  it('keeps the more trusted, and of equals the older', () => {
    const [a, b] = pair('I like horror movies.', 'I like horror films.');
    expect(mergeOf(b, a)).toEqual({ kept: a.id, merged: b.id });
    const [c, d] = pair('I like horror movies.', { text: 'I like horror films.', pinned: true });
    expect(mergeOf(c, d)).toEqual({ kept: d.id, merged: c.id });
  });
});

describe('a contradiction that the write path missed', () => {
  const outcomeOf = (...lines: Line[]) => {
    const all = told(...lines);
    return findContradictions(all.at(-1)!, nearAll(all)).map(({ outcome }) => outcome);
  };

  it.each<Line[]>([
    ['The Orion deadline is 4 May 2021.', 'Orion is now due on 18 June 2021.'],
    ['I write all my code in Zed.', 'My editor is Emacs now.'],
    ['I have a Galaxy S23.', 'I switched from the Galaxy S23 to a Fairphone 5.'],
    ['We use MySQL for Orion.', 'The Orion database is now Postgres.'],
    ['My dentist is called Dr. Moreau.', 'My new dentist is Dr. Okafor.'],
    [
      'We have $50,000 to spend on Nimbus.',
      'The Nimbus budget is $50,000.',
      'The Nimbus budget is now $80,000.',
    ],
    ['Jonas works for Tidewell.', 'Jonas told me that he now works for Deloitte.'],
    ['Jonas lives in Leeds.', 'Jonas told me they have moved to Porto.'],
    ['Nadia works for Ardent.', 'Nadia told me they now work for Monzo.'],
    ['I have no pets.', 'I have a cat.'],
    ['The Orion database is MySQL.', 'We migrated Orion to Postgres.'],
    [
      {
        text: 'The user goes swimming every week, on Tuesdays.',
        origin: 'derived',
        topicKey: 'routine.swim',
      },
      'I stopped swimming.',
    ],
    ['Hana lives in Utrecht.', 'I heard that Hana has moved from Utrecht to Galway.'],
    ["I'm a member at Ironworks.", 'My gym is Ironworks.', 'My gym is now Bodyline.'],
    [
      { text: 'I live in Turin.', topicKey: 'a' },
      { text: 'I live in Basel.', topicKey: 'b' },
    ],
  ])('is settled when the words leave no doubt: %j, %j', (...lines) => {
    expect(outcomeOf(...lines)).toEqual(['settle']);
  });

  it.each<Line[]>([
    ['The Orion database is MySQL.', 'Orion uses Postgres.'],
    ['Hana lives in Utrecht.', 'I heard that Hana lives in Galway.'],
    ['I have a flat in Turin.', 'I live in Turin.', 'I moved to Basel.'],
    [
      { text: 'The port is 80.', topicKey: 'web' },
      { text: 'The port is 5432.', topicKey: 'db' },
    ],
    [
      { text: 'The Orion deadline is 4 May 2021.', pinned: true },
      'Orion is now due on 18 June 2021.',
    ],
    [
      'The Orion deadline is 4 May 2021.',
      { text: 'Orion is now due on 18 June 2021.', origin: 'tool' },
    ],
  ])('is only flagged when they or their source do: %j, %j', (...lines) => {
    expect(outcomeOf(...lines)).toEqual(['flag']);
  });

  it.each([
    ['I like Paris.', 'I like Rome.'],
    ['Jonas lives in Leeds.', 'Jonas told me he might move to Porto.'],
    [
      'The Nimbus contract costs $50,000.',
      'The Nimbus budget is $50,000.',
      'The Nimbus budget is now $80,000.',
    ],
    ['I like running shoes.', 'I no longer run.'],
    ['I drink coffee.', 'I do not drink coffee after lunch.'],
    ['I work in Turin on Fridays.', 'I live in Turin.', 'I moved to Basel.'],
    ['I work with Alison.', 'My manager is Alison.', 'My new manager is Gwen.'],
    ['I have shares in Siemens.', 'I work at Siemens.', 'I work at Philips now.'],
    ['The Orion deadline is 4 May 2021.', 'Vega is now due on 18 June 2021.'],
    ['I went swimming today.', 'I no longer swim.'],
  ])('is none between "%s" and what follows "%s"', (...lines) => {
    expect(outcomeOf(...lines)).toEqual([]);
  });
});

it('a task is done when a later memory tells of that very deed', () => {
  const isDone = (later: string) =>
    tellsTaskIsDone(...pair('Remind me to pay the water bill tomorrow.', later));
  expect(isDone('I paid the water bill today.')).toBe(true);
  const others = [
    'I paid the gas bill.',
    'I forgot to pay the water bill.',
    'I have not paid the water bill.',
  ];
  expect(others.filter(isDone)).toEqual([]);
});

describe('links', () => {
  it.each([
    ['My sister is called Ingrid.', 'Ingrid works at Novabank.', 'chain', 'Ingrid'],
    ['My sister is called Ingrid.', 'My sister plays the cello.', 'entity', "user's sister"],
    ['I work at Novabank.', 'Novabank is based in Oslo.', 'chain', 'Novabank'],
    ['I visited Lisbon in 2019.', 'My brother studies in Lisbon.', 'entity', 'Lisbon'],
    ['I love pottery.', 'I signed up for a pottery class.', 'theme', 'pottery'],
  ])('join "%s" and "%s"', (first, second, kind, via) => {
    const [a, b] = pair(first, second);
    expect(findLinks(b, nearAll([a]))).toEqual([{ memoryId: a.id, kind, via }]);
  });

  it('take more than a speaker in common', () => {
    const [a, b] = pair(
      { text: 'I keep bees.', speaker: 'Ann' },
      { text: 'I play chess.', speaker: 'Ann' },
    );
    expect(findLinks(b, nearAll([a]))).toEqual([]);
  });

  it('give a neighbour the words that it lacks, unless they are less trusted', () => {
    const evolve = (origin: 'human' | 'tool') => {
      const [a, b] = pair('Ingrid works at Novabank.', { text: 'My sister is Ingrid.', origin });
      return evolutionOf(b, a, findLinks(b, nearAll([a]))[0]!);
    };
    expect(evolve('human')).toMatchObject({
      keywords: ['sister'],
      context: "The user's sister is Ingrid.",
    });
    expect(evolve('tool')).toBeNull();
  });
});

describe('the graph of a memory', () => {
  const relationsOf = (text: string) =>
    graphOf(told(text)[0]!).relations.map((each) => Object.values(each).join(' '));

  it.each([
    ['I moved to Turin.', ['user lives_in turin']],
    [
      'My sister Ingrid works for Novabank.',
      ['user has_sister ingrid', 'ingrid works_at novabank'],
    ],
    ['Ingrid is my manager.', ['user has_manager ingrid']],
    ['I have a dog named Rex.', ['user has_dog rex']],
    ['Ingrid plays the cello.', ['ingrid plays cello']],
    ['I no longer work at Novabank.', []],
    ['I lost my job at Novabank.', []],
  ])('of "%s" is %j', (text, relations) => {
    expect(relationsOf(text)).toEqual(relations);
  });

  it('knows an entity under its spellings, and a first name only if it is one person', () => {
    expect(new Set(['Dr. Zoë Ruiz', "zoe ruiz's", 'ZOE-RUIZ'].map(entityKeyOf)).size).toBe(1);
    const people = ['Maria', 'Maria Lopez', 'Tom', 'Tom Hill', 'Tom Dale'].map((name) => {
      return { key: entityKeyOf(name), name, kind: 'person' } as const;
    });
    const unified = unifyEntities(people);
    expect(['maria', 'tom'].map((key) => unified.get(key)?.name)).toEqual(['Maria Lopez', 'Tom']);
  });
});

describe('for any memories', () => {
  const sentence = fc
    .tuple(
      fc.constantFrom('I', 'We', 'My parents'),
      fc.constantFrom('like', 'enjoy', 'do not like', 'own', 'have', 'no longer have'),
      fc.constantFrom('horror films', 'horror movies', '2 bikes', '3 bicycles', 'a flat in Turin'),
    )
    .map((parts) => `${parts.join(' ')}.`);
  const origin = fc.constantFrom('human' as const, 'tool' as const);
  const store = fc.array(fc.record({ text: sentence, origin }), { minLength: 2, maxLength: 6 });
  const options = { seed: 7, numRuns: 40 };

  it('a review is the same in any order, retires nothing twice, and never by a less trusted word', () => {
    fc.assert(
      fc.property(store, (lines) => {
        const all = told(...lines);
        const trustOf = (id: string) =>
          Math.max(...all.find((span) => span.id === id)!.assertions.map(({ trust }) => trust));
        const review = reviewByRules(all.at(-1)!, nearAll(all));
        expect(reviewByRules(all.at(-1)!, nearAll(all.toReversed()))).toEqual(review);
        const merged = review.merges.map((merge) => merge.merged);
        expect(new Set(merged).size).toBe(merged.length);
        for (const { kept, merged: gone } of review.merges) {
          expect(merged).not.toContain(kept);
          expect(trustOf(kept)).toBeGreaterThanOrEqual(trustOf(gone));
        }
        for (const { outcome, older, newer } of review.contradictions)
          if (outcome === 'settle') expect(trustOf(newer)).toBeGreaterThanOrEqual(trustOf(older));
      }),
      options,
    );
  });

  it('any text at all has a graph whose relations join its entities', () => {
    const text = fc.oneof(sentence, fc.string({ unit: 'grapheme', minLength: 1, maxLength: 40 }));
    fc.assert(
      fc.property(text, text, (first, second) => {
        const [span] = told({ text: `${first} ${second}`, origin: 'remembered' });
        const { entities, relations } = graphOf(span!);
        const keys = entities.map(({ key }) => key);
        for (const { subject, object } of relations)
          expect(keys).toEqual(expect.arrayContaining([subject, object]));
        expect(keys).not.toContain('');
      }),
      options,
    );
  });
});
