import { describe, expect, it } from 'vitest';
import { memory, message, unit, type NewProfile } from '../profile.fixtures.js';

export function describeMatching(profileOf: NewProfile) {
  describe('matching', () => {
    it.each([
      ['我每天早上喝乌龙茶', '乌龙茶'],
      ['我每天早上喝乌龙茶', '茶'],
      ['週末は京都でラーメンを食べた', 'ラーメン'],
      ['나는 서울에서 일해요', '서울'],
      ['ฉันชอบกินมะม่วง', 'มะม่วง'],
      ['Я живу в Казани', 'КАЗАНИ'],
      ['We met at the café in Zürich', 'zurich cafe'],
      ['She bought two kayaks', 'buying a kayak'],
      ['The parser is written in C++', 'c++ (draft) a:b & !'],
      ['Never run rm -rf on the share', 'rm -rf build'],
      ['Pinned to v2.14.1 for now', '2.14.1'],
      ['The bug is in src/auth/login.ts', 'login.ts'],
    ])('finds %s by %s, with no vectors', async (text, query) => {
      const profile = await profileOf(message(text), message('Plain words on another matter'));
      expect(await profile.texts(query)).toEqual([text]);
    });

    it.each(['???', '', '*', '"', 'text:*', 'NOT zebra', '__proto__ constructor'])(
      'reads the query %j as text that matches nothing',
      async (query) => {
        const profile = await profileOf(message('Bees need water'), memory('Owns a hive'));
        expect(await profile.texts(query)).toEqual([]);
      },
    );

    it('finds nothing in an empty profile', async () => {
      expect(await (await profileOf()).texts('bees', { vector: unit(1, 0) })).toEqual([]);
    });

    it.each(['Locker 41 holds the cables', 'It is what it is', '???'])(
      'puts the memory %j first, with a full score, for its own text',
      async (text) => {
        const rivals = Array.from({ length: 450 }, (_, n) =>
          memory(`${text} ${text} ${n}`, { importance: 1, vectors: [unit(1, 0)] }),
        );
        const profile = await profileOf(memory(text, { importance: 0 }), ...rivals);
        for (const fusion of ['sum', 'rrf'] as const) {
          const [first] = await profile.recall(text, { vector: unit(1, 0), fusion });
          expect(first).toMatchObject({ text, score: 1 });
        }
      },
    );

    it('lists each channel apart, best first', async () => {
      const near = memory('Keeps bees', { topicKey: 'hobby', vectors: [unit(1, 0.1)] });
      const far = message('The bees swarmed', { vectors: [unit(0.1, 1)] });
      const { hits } = await (
        await profileOf(near, far)
      ).search('bees', {
        vector: unit(1, 0),
        hypothesis: unit(0, 1),
        hints: { topicKeys: ['Hobby'], terms: [], people: [], hypothesis: '' },
      });
      expect(hits.channels).toMatchObject({
        memoryText: [{ id: near.id }],
        topicKey: [{ id: near.id }],
        messageText: [{ id: far.id }],
        vector: [{ id: near.id, score: expect.closeTo(0.995, 2) }, { id: far.id }],
        hypothesis: [{ id: far.id }, { id: near.id }],
      });
    });

    it('scores a document by the nearest of its vectors', async () => {
      const long = message('two parts', { vectors: [unit(0, 1), unit(1, 0)] });
      const profile = await profileOf(long, message('one part', { vectors: [unit(1, 1)] }));
      expect(await profile.texts('zzz', { vector: unit(1, 0) })).toEqual(['two parts', 'one part']);
    });

    it('never compares vectors of another width, and still finds their documents by text', async () => {
      const profile = await profileOf(
        message('narrow bees', { vectors: [unit(1, 0)] }),
        message('wide wasps', { vectors: [unit(1, 0, 0)] }),
        message('bare ants'),
      );
      const vector = unit(1, 0, 0);
      expect(await profile.texts('zzz', { vector })).toEqual(['wide wasps']);
      expect(await profile.texts('bees', { vector })).toContain('narrow bees');
      expect(await profile.texts('ants', { vector })).toContain('bare ants');
    });

    it("never compares another model's vectors, even of the same width", async () => {
      const profile = await profileOf(
        message('old bees', { vectors: [unit(1, 0)] }),
        message('new wasps', { vectors: [unit(1, 1)], model: 'second' }),
      );
      expect(await profile.texts('zzz', { vector: unit(1, 0) })).toEqual(['old bees']);
      profile.model = 'second';
      expect(await profile.texts('zzz', { vector: unit(1, 0) })).toEqual(['new wasps']);
      expect(await profile.texts('bees', { vector: unit(1, 0) })).toContain('old bees');
    });

    it('takes a zero vector, in a document or a query, as like nothing', async () => {
      const zero = new Float32Array(2);
      const profile = await profileOf(
        message('blank bees', { vectors: [zero] }),
        message('wasps', { vectors: [zero, unit(1, 0)] }),
      );
      expect(await profile.texts('zzz', { vector: unit(1, 0) })).toEqual(['wasps']);
      expect(await profile.texts('bees', { vector: zero })).toEqual(['blank bees']);
    });

    it('finds one word among the thousands of a long message', async () => {
      const long = Array.from({ length: 20_000 }, (_, n) => `part${n}`).join(' ');
      const profile = await profileOf(message(`${long} quillwort quillwort`), message('bees'));
      const { hits } = await profile.search('quillwort');
      expect([...hits.documents.values()].map(({ occurrences }) => [...occurrences])).toEqual([
        [['quillwort', { count: 2, passages: 1 << 23 }]],
      ]);
    });

    it('keeps the newest of more equally near documents than a list holds', async () => {
      const equals = Array.from({ length: 300 }, (_, position) =>
        message('note', { position, vectors: [unit(1, 0)] }),
      );
      const { hits } = await (await profileOf(...equals)).search('zzz', { vector: unit(1, 1) });
      const newest = equals.toReversed().slice(0, hits.depth);
      expect(hits.channels.vector.map(({ id }) => id)).toEqual(newest.map(({ id }) => id));
    });

    it('gives as many results as the largest limit asks for', async () => {
      const notes = Array.from({ length: 1100 }, (_, n) => message(`note ${n}`));
      const results = await (await profileOf(...notes)).recall('note', { limit: 1000 });
      expect(results.length).toBeGreaterThan(1000);
    });

    it('proposes current memories that are similar in words or in meaning', async () => {
      const both = memory('Cycles to work', { vectors: [unit(1, 0)] });
      const meaning = memory('Commutes by bike', { vectors: [unit(1, 0.4)] });
      const profile = await profileOf(
        both,
        meaning,
        memory('Cycles to work daily', { validTo: 1, vectors: [unit(1, 0)] }),
        message('I cycle to work', { vectors: [unit(1, 0)] }),
        memory('Owns a piano', { vectors: [unit(0.1, 1)] }),
      );
      const index = profile.index.forProfile(profile.source);
      expect(await index.similarMemories('I cycle', unit(1, 0), 2)).toEqual([both.id, meaning.id]);
      expect(await index.similarMemories('I cycle', null, 5)).toEqual([both.id]);
    });
  });
}
