import { describe, expect, it } from 'vitest';
import { memory, message, newSession, on, unit, type NewProfile } from '../profile.fixtures.js';

export function describeRanking(profileOf: NewProfile) {
  describe('ranking', () => {
    it('shows a memory in place of the short message that it came from', async () => {
      const from = message('I live in Turin');
      const kept = memory('The user lives in Turin', { from, topicKey: 'residence' });
      expect(await (await profileOf(from, kept)).recall('Where do I live?')).toMatchObject([
        { kind: 'memory', id: kept.id, standsFor: [from.id] },
      ]);
    });

    it('shows the message when its memory leaves out what was asked', async () => {
      const from = message('I bought a kayak. The paddle alone cost ninety euros.');
      const kept = memory('The user bought a kayak', { from });
      expect(await (await profileOf(from, kept)).recall('kayak paddle cost')).toMatchObject([
        { kind: 'message', id: from.id, standsFor: [kept.id] },
      ]);
    });

    it('shows two memories of one message, and not the message', async () => {
      const from = message('I speak Polish and I speak Dutch');
      const texts = ['The user speaks Dutch', 'The user speaks Polish'];
      const profile = await profileOf(from, ...texts.map((text) => memory(text, { from })));
      expect((await profile.texts('What do I speak?')).sort()).toEqual(texts);
    });

    it('lets a remembered text beat weaker messages that prop each other up', async () => {
      const sessionId = newSession();
      const chat = ['I changed the router', 'My password manager is slow', 'I moved the router'];
      const profile = await profileOf(
        memory('The router password is on the fridge'),
        ...chat.map((text, position) => message(text, { sessionId, position })),
      );
      expect((await profile.recall('router password'))[0]?.kind).toBe('memory');
    });

    it('finds the reply to a matching question, though it shares no word with the query', async () => {
      const sessionId = newSession();
      const chat = ['What is your favourite novel?', 'Middlemarch, by a mile.', 'Good to know.'];
      const profile = await profileOf(
        ...chat.map((text, position) => message(text, { sessionId, position })),
      );
      expect((await profile.texts('favourite novel')).sort()).toEqual([chat[1], chat[0]]);
    });

    it("puts the asker's own fact before the same fact about someone else", async () => {
      const profile = await profileOf(
        memory('The user has lived in Turin for a long while', { topicKey: 'residence' }),
        memory('Sister lives in Rome', { topicKey: 'residence', subject: "user's sister" }),
      );
      expect((await profile.texts('Where do I live?'))[0]).toContain('Turin');
      expect((await profile.texts('Where does my sister live?'))[0]).toContain('Rome');
    });

    it('prefers the speaker whom the query names', async () => {
      const profile = await profileOf(
        message('I adopted a greyhound', { speaker: 'Ana Ruiz' }),
        message('I adopted a tortoise, Ana', { speaker: 'Ben' }),
      );
      expect((await profile.texts('What did Ana adopt?'))[0]).toContain('greyhound');
      expect((await profile.texts('What did Ben adopt?'))[0]).toContain('tortoise');
    });

    it("prefers the user's words, unless asked for the assistant's", async () => {
      const profile = await profileOf(
        message('I use a steel wok'),
        message('I would pick an iron wok', { origin: 'assistant' }),
      );
      expect((await profile.texts('Which wok is mine?'))[0]).toContain('steel');
      expect((await profile.texts('Which wok did you suggest?'))[0]).toContain('iron');
    });

    it('prefers what was said or happened in the period that the query names', async () => {
      const profile = await profileOf(
        message('I baked rye', { said: on('2024-03-12') }),
        memory('Baked scones', { type: 'event', occurredAt: '2024-07-02', said: on('2025-01-01') }),
        message('I baked focaccia', { said: on('2025-06-14') }),
      );
      expect((await profile.texts('What did I bake in March 2024?'))[0]).toContain('rye');
      expect((await profile.texts('What did I bake on 2 July 2024?'))[0]).toContain('scones');
      expect(await profile.texts('What happened yesterday?')).toEqual(['I baked focaccia']);
    });

    it('lets relevance outweigh recency and importance', async () => {
      const profile = await profileOf(
        memory('Allergic to walnuts', { type: 'event', importance: 0, said: on('2015-01-01') }),
        memory('Bought walnuts', { importance: 1, said: on('2025-06-15') }),
      );
      expect((await profile.texts('Am I allergic to walnuts?'))[0]).toBe('Allergic to walnuts');
    });

    it("finds by a model's synonyms what the query's words miss", async () => {
      const profile = await profileOf(message('The hatchback needs tyres'));
      const hints = { topicKeys: [], terms: ['hatchback'], people: [], hypothesis: '' };
      expect(await profile.texts('car', { hints })).toHaveLength(1);
    });

    it.each(['sum', 'rrf'] as const)('scores an irrelevant query low under %s', async (fusion) => {
      const profile = await profileOf(
        memory('Plays the oboe in a wind band', { vectors: [unit(1, 0, 0)] }),
        memory('Grows chillies', { vectors: [unit(0, 1, 0)] }),
      );
      const good = await profile.recall('oboe band', { vector: unit(3, 1, 2), fusion });
      const poor = await profile.recall('tax on wind farm exports', {
        vector: unit(1, 1, 9),
        fusion,
      });
      expect(good[0]?.score).toBeGreaterThan(0.8);
      expect(good[0]?.score).toBeLessThan(1);
      expect(poor[0]?.score).toBeLessThan(0.25);
    });

    it('explains a result by factors that account for its score', async () => {
      const profile = await profileOf(
        memory('green tea at noon'),
        message('tea'),
        memory('a green door'),
      );
      const ranked = await profile.recall('green tea');
      const values = ranked.map(({ explanation: { match, adjustments } }) =>
        [...Object.values(match), ...Object.values(adjustments)].reduce((all, each) => all * each),
      );
      expect(ranked).toHaveLength(3);
      for (const [index, { score }] of ranked.entries())
        expect(ranked[0]!.score * (values[index]! / values[0]!) ** 2).toBeCloseTo(score, 2);
    });

    it('explains the channels and adjustments behind a result', async () => {
      const profile = await profileOf(memory('Grows chillies', { vectors: [unit(1, 0)] }));
      const [result] = await profile.recall('chillies', { vector: unit(1, 0) });
      expect(result?.explanation.channels).toEqual({
        memoryText: { rank: 1, score: expect.any(Number) },
        vector: { rank: 1, score: 1 },
      });
      expect(result?.explanation.adjustments.importance).toBeGreaterThan(1);
    });
  });
}
