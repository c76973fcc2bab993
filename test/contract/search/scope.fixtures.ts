import { describe, expect, it } from 'vitest';
import { SHELF_TAG } from '#domain';
import {
  memory,
  message,
  newSession,
  NOW,
  on,
  unit,
  type Asking,
  type NewProfile,
} from '../profile.fixtures.js';

export function describeScope(profileOf: NewProfile) {
  describe('scope', () => {
    it('filters inside every channel, before any cut', async () => {
      const crowd = { tags: ['crowd'], vectors: [unit(1, 0)], said: on('2025-06-01') };
      const few = { tags: ['few'], vectors: [unit(1, 3)] };
      const kept = memory('Drinks tea with a slice of lemon', { ...few, topicKey: 'tea' });
      const said = message('Some tea would be good after the long walk', few);
      const others = Array.from({ length: 300 }, (_, n) => [
        memory(`tea ${n}`, { ...crowd, topicKey: 'tea' }),
        message(`tea ${n}`, crowd),
      ]);
      const profile = await profileOf(kept, said, ...others.flat());
      const asking = { tags: [['few']], vector: unit(1, 0), hypothesis: unit(1, 0) };
      const { hits } = await profile.search('tea', asking);
      const lengths = Object.entries(hits.channels).map(([name, list]) => [name, list.length]);
      expect(Object.fromEntries(lengths)).toEqual({
        memoryText: 1,
        topicKey: 1,
        messageText: 1,
        vector: 2,
        hypothesis: 2,
        time: 0,
        graph: 0,
      });
      expect(new Set(hits.documents.keys())).toEqual(new Set([kept.id, said.id]));
    });

    it('wants a tag of every group, and matches nothing for an empty group', async () => {
      const profile = await profileOf(
        message('tea one', { tags: ['a', 'x'] }),
        message('tea two', { tags: ['b', 'y'], vectors: [unit(1, 0)] }),
      );
      expect(await profile.texts('tea', { tags: [['a', 'b'], ['x']] })).toEqual(['tea one']);
      expect(await profile.texts('tea', { tags: [[]], vector: unit(1, 0) })).toEqual([]);
    });

    it('does not bring in a reply that is out of scope', async () => {
      const sessionId = newSession();
      const profile = await profileOf(
        message('Which tea?', { sessionId, position: 1, tags: ['ana'] }),
        message('Jasmine', { sessionId, position: 2, tags: ['ben'] }),
      );
      expect(await profile.texts('tea', { tags: [['ana']] })).toEqual(['Which tea?']);
    });

    it('bounds an event by when it occurred and the rest by when it was said, inclusively', async () => {
      const profile = await profileOf(
        memory('trip in March', { type: 'event', occurredAt: '2024-03', said: on('2024-08-01') }),
        message('trip talk', { said: on('2024-08-01') }),
      );
      const during = (from: string, to: string) =>
        profile.texts('trip', { from: on(from).at, to: on(to).at });
      expect(await during('2024-03-20', '2024-04-20')).toEqual(['trip in March']);
      expect(await during('2024-08-01', '2024-08-01')).toEqual(['trip talk']);
    });

    it('sees a superseded memory only at a time when it held', async () => {
      const moved = on('2023-01-01');
      const profile = await profileOf(
        memory('home Turin', { said: on('2020-01-01'), validTo: moved.at }),
        memory('home mistake', { said: on('2021-01-01'), validTo: on('2021-01-01').at }),
        memory('home Basel', { said: moved }),
        message('home talk', { said: on('2024-01-01') }),
      );
      expect((await profile.texts('home')).sort()).toEqual(['home Basel', 'home talk']);
      expect(await profile.texts('home', { asOf: on('2021-01-01').at })).toEqual(['home Turin']);
      expect(await profile.texts('home', { asOf: moved.at })).toEqual(['home Basel']);
      expect(await profile.texts('home', { asOf: on('2019-01-01').at })).toEqual([]);
    });

    it('sees at knownAt what had been recorded, superseded since or not', async () => {
      const profile = await profileOf(
        memory('home Turin', { recordedAt: 100, validTo: NOW - 1 }),
        memory('home Basel', { recordedAt: 200 }),
      );
      expect(await profile.texts('home', { knownAt: 100 })).toEqual(['home Turin']);
    });

    it('drops a memory once it has expired', async () => {
      const profile = await profileOf(memory('Renew the permit', { type: 'task', expiresAt: NOW }));
      expect(await profile.texts('permit')).toEqual([]);
      expect(await profile.texts('permit', { now: NOW - 1 })).toHaveLength(1);
      expect(await profile.texts('permit', { asOf: NOW - 1 })).toHaveLength(1);
    });

    it('sees what is archived only when asked to, and what is hidden never', async () => {
      const profile = await profileOf(
        memory('tea active'),
        memory('tea archived', { tags: [SHELF_TAG.archived] }),
        memory('tea expired', { tags: [SHELF_TAG.expired], expiresAt: NOW }),
        memory('tea hidden', { tags: [SHELF_TAG.hidden], vectors: [unit(1, 0)] }),
      );
      const found = async (asking: Asking) =>
        (await profile.texts('tea', { vector: unit(1, 0), ...asking })).sort();

      expect(await found({})).toEqual(['tea active']);
      expect(await found({ archive: true })).toEqual(['tea active', 'tea archived', 'tea expired']);
      expect(await found({ asOf: NOW - 1 })).toEqual(['tea active', 'tea expired']);
      expect(await found({ asOf: NOW, archive: true })).toEqual(['tea active', 'tea archived']);
      expect(await found({ knownAt: NOW - 1, archive: true })).not.toContain('tea hidden');
      expect(
        await profile.index.forProfile(profile.source).similarMemories('hidden', unit(1, 0), 5),
      ).toEqual([]);
    });

    it('finds superseded and hidden memories when it is asked to look among them', async () => {
      const held = [
        memory('tea now'),
        memory('tea once', { validTo: NOW - 1 }),
        memory('tea hidden', { tags: [SHELF_TAG.hidden] }),
      ];
      const profile = await profileOf(...held);
      const index = profile.index.forProfile(profile.source);
      const found = async (among: 'current' | 'hidden' | 'all') =>
        new Set(await index.similarMemories('tea', null, 5, among));

      expect(await found('current')).toEqual(new Set([held[0]!.id]));
      expect(await found('hidden')).toEqual(new Set([held[2]!.id]));
      expect(await found('all')).toEqual(new Set(held.map(({ id }) => id)));
    });

    it('hands ranking the time at which a memory was last used', async () => {
      const used = memory('tea', { usedAt: NOW });
      const { hits } = await (await profileOf(used)).search('tea');
      expect(hits.documents.get(used.id)?.document).toMatchObject({ usedAt: NOW });
    });

    it('gives a small profile all of its own and the same scores beside a large one', async () => {
      const own = ['tea at dawn', 'green tea', 'tea with milk'];
      const small = await profileOf(...own.map((text) => memory(text, { vectors: [unit(1, 2)] })));
      const alone = await small.recall('tea at noon', { vector: unit(1, 0) });
      const large = await profileOf(
        ...Array.from({ length: 1000 }, (_, n) => memory(`tea ${n}`, { vectors: [unit(1, 0)] })),
      );
      expect(await large.texts('dawn')).toEqual([]);
      expect(alone).toHaveLength(3);
      expect(await small.recall('tea at noon', { vector: unit(1, 0) })).toEqual(alone);
    });
  });
}
