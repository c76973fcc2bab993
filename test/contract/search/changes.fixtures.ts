import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { memory, message, newSession, on, unit, type NewProfile } from '../profile.fixtures.js';

const WORDS = ['tea', 'rain', 'boat', 'I', 'yesterday', 'red', 'why?'];
const turns = fc.array(
  fc.record({
    words: fc.array(fc.constantFrom(...WORDS), { minLength: 1, maxLength: 4 }),
    session: fc.nat(2),
    angle: fc.nat(3),
    day: fc.constantFrom('2025-01-01', '2025-03-01'),
    remembered: fc.boolean(),
  }),
  { minLength: 1, maxLength: 30 },
);

export function describeChanges(profileOf: NewProfile, numRuns: number) {
  describe('changes', () => {
    it('finds what was published after a first search', async () => {
      const profile = await profileOf(message('red kite'));
      await profile.texts('kite');
      await profile.put(message('blue kite'));
      expect(await profile.texts('kite')).toHaveLength(2);
    });

    it('takes a document again in place of the first', async () => {
      const kept = memory('Flies kites', { keywords: ['hobby'] });
      const profile = await profileOf(kept);
      expect(await profile.texts('zzz', { vector: unit(1, 0) })).toEqual([]);
      await profile.put({ ...kept, vectors: [unit(1, 0)] });
      expect(await profile.texts('zzz', { vector: unit(1, 0) })).toEqual([kept.text]);
      await profile.put({ ...kept, keywords: ['pastime'], vectors: [unit(0, 1)] });
      expect(await profile.texts('hobby', { vector: unit(1, 0) })).toEqual([]);
      expect(await profile.texts('pastime')).toEqual([kept.text]);
      await profile.put({ ...kept, validTo: kept.validFrom + 1 });
      expect(await profile.texts('kites')).toEqual([]);
    });

    it('reads every page of a long list of changes', async () => {
      const profile = await profileOf();
      profile.pageSize = 2;
      await profile.put(...Array.from({ length: 7 }, (_, n) => message(`kite ${n}`)));
      expect(await profile.texts('kite')).toHaveLength(7);
    });

    it('drops what it held after a rebuild, even to a lower version', async () => {
      const profile = await profileOf(message('old kite'), message('older kite'));
      await profile.texts('kite');
      await profile.rebuild(message('new kite'));
      expect(await profile.texts('kite')).toEqual(['new kite']);
    });

    it('answers alike whatever the ids, the order of arrival and the revisions on the way', async () => {
      await fc.assert(
        fc.asyncProperty(turns, async (drawn) => {
          const build = () => {
            const sessions = [newSession(), newSession(), newSession()];
            return drawn.flatMap(({ words, session, angle, day, remembered }, position) => {
              const vectors = [unit(1, angle)];
              const from = message(words.join(' '), {
                sessionId: sessions[session]!,
                position,
                vectors,
                said: on(day),
              });
              return remembered ? [from, memory(`noted ${from.text}`, { from, vectors })] : [from];
            });
          };
          const straight = await profileOf(...build());
          const winding = await profileOf();
          for (const document of build().reverse()) {
            await winding.put({ ...document, text: `${document.text} tea`, vectors: [] });
            await winding.texts('tea');
            await winding.put(document);
          }
          for (const fusion of ['sum', 'rrf'] as const) {
            const [first, second] = await Promise.all(
              [straight, winding].map(async (profile) => {
                const results = await profile.recall('red tea', { vector: unit(1, 1), fusion });
                return results.map(({ text, score, explanation }) => ({
                  text,
                  score,
                  explanation,
                }));
              }),
            );
            expect(second).toEqual(first);
          }
        }),
        { seed: 7, numRuns },
      );
    });
  });
}
