import { describe, expect, it } from 'vitest';
import { memory, message, on, unit, type NewProfile } from '../profile.fixtures.js';

const ids = (list: readonly { id: string }[]) => list.map(({ id }) => id);

export function describeReaching(profileOf: NewProfile) {
  describe('the time channel', () => {
    it('finds what was said of a period, though nearer matches from other times fill every list', async () => {
      const near = Array.from({ length: 400 }, (_, n) =>
        message(`I cooked dish ${n}`, { vectors: [unit(1, 0.1)], said: on('2025-01-10') }),
      );
      const told = message('We had a risotto', { vectors: [unit(1, 1)], said: on('2024-03-14') });
      const dated = memory('Made gnocchi', {
        type: 'event',
        occurredAt: '2024-03-12',
        vectors: [unit(1, 2)],
      });
      const profile = await profileOf(told, dated, ...near);
      const asked = ['What did I cook on 12 March 2024?', { vector: unit(1, 0) }] as const;
      expect(ids((await profile.search(...asked)).hits.channels.time)).toEqual([told.id, dated.id]);
      expect((await profile.texts(...asked)).slice(0, 10)).toContain(dated.text);
    });

    it('lists nothing for a query that names no time, and nothing that a filter leaves out', async () => {
      const profile = await profileOf(
        message('Risotto', { vectors: [unit(1, 0)], said: on('2024-03-12') }),
      );
      const listed = async (query: string, more = {}) =>
        (await profile.search(query, { vector: unit(1, 0), ...more })).hits.channels.time;
      expect(await listed('in March 2024')).toHaveLength(1);
      expect(await listed('dinner')).toEqual([]);
      expect(await listed('in March 2024', { tags: [['other']] })).toEqual([]);
    });
  });

  describe('the graph channel', () => {
    const neighbours = () =>
      ['Marek', 'Priya', 'Tobias', 'Yusuf'].map((name, n) =>
        memory(`${name} lives in flat ${n}`, { said: on('2025-06-01') }),
      );

    it('joins two facts that share a name, ahead of those that share only the question', async () => {
      const both = ['My dentist is called Ines', 'Ines lives in Porto'];
      const profile = await profileOf(...both.map((text) => memory(text)), ...neighbours());
      const results = await profile.recall('Where does my dentist live?');
      expect(results.slice(0, 2).map(({ text }) => text)).toEqual(both);
      expect(results[1]?.explanation.channels).toHaveProperty('graph');
    });

    it.each([
      ['chain', 2],
      ['theme', 1],
    ] as const)(
      'follows a %s link between memories that share no word to %i results',
      async (kind, count) => {
        const [near, far] = [memory('The roof leaks'), memory('The builder is away until spring')];
        const profile = await profileOf(
          { ...near, links: [{ memoryId: far.id, kind }] },
          { ...far, links: [{ memoryId: near.id, kind }] },
        );
        expect(await profile.texts('roof')).toEqual([near.text, far.text].slice(0, count));
      },
    );

    it('goes no step at low, one at medium and two at high', async () => {
      const chain = [
        'The outage began in billing_api',
        'billing_api belongs to Ines',
        'Ines is away until spring',
      ];
      const profile = await profileOf(...chain.map((text) => message(text)));
      for (const [steps, level] of (['low', 'medium', 'high'] as const).entries()) {
        expect(await profile.texts('outage', { level })).toEqual(chain.slice(0, steps + 1));
      }
    });

    it('reaches nothing that is out of scope or superseded', async () => {
      const profile = await profileOf(
        memory('My dentist is called Ines', { tags: ['mine'] }),
        memory('Ines owns a boat', { tags: ['theirs'] }),
        memory('Ines owns a van', { tags: ['mine'], validTo: on('2025-02-01').at }),
      );
      expect(await profile.texts('dentist', { tags: [['mine']] })).toHaveLength(1);
      expect(await profile.texts('dentist')).toHaveLength(2);
    });

    it('does not follow the name of a speaker', async () => {
      const profile = await profileOf(
        message('I told Ben about the kayak', { speaker: 'Ana' }),
        message('Lunch with Ben was long', { speaker: 'Ana' }),
        message('Noted', { speaker: 'Ben' }),
      );
      expect(await profile.texts('kayak')).toHaveLength(1);
    });

    it('keeps, of many mentions, those with the most of the query', async () => {
      const chatter = Array.from({ length: 60 }, (_, n) =>
        message(`I saw Ines at stop ${n}`, { said: on('2025-06-01') }),
      );
      const home = message('Ines lives in Porto');
      const profile = await profileOf(memory('My dentist is called Ines'), home, ...chatter);
      const { hits } = await profile.search('Where does my dentist live?');
      expect(ids(hits.channels.graph)).toContain(home.id);
      expect(hits.channels.graph.length).toBeLessThan(20);
    });
  });
}
