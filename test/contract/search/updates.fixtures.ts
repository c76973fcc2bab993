import { describe, expect, it } from 'vitest';
import { memory, message, newSession, on, type NewProfile } from '../profile.fixtures.js';

/** Messages that each state one topic's value, and their memories, each superseded by the next. */
function chainOf(topicKey: string, ...steps: [said: string, kept: string][]) {
  const sessionId = newSession();
  return steps.flatMap(([text, kept], position) => {
    const ended = position < steps.length - 1 ? on(`202${position + 1}-01-01`).at : null;
    const times = { said: on(`202${position}-01-01`), recordedAt: position };
    const from = message(text, { ...times, sessionId, position, outdatedAt: ended });
    return [from, memory(kept, { ...times, from, topicKey, validTo: ended })];
  });
}

export function describeUpdates(profileOf: NewProfile) {
  describe('ranking after an update', () => {
    const desk = () =>
      chainOf(
        'seating',
        ['My desk is on floor 2', "The user's desk is on floor 2"],
        ['They moved me to 5', 'The user was moved to 5'],
        ['Sorry, I meant 6', 'The user meant 6'],
      );

    it.each(['sum', 'rrf'] as const)(
      'puts what holds above the old words under %s, though it shares no word with the query',
      async (fusion) => {
        const profile = await profileOf(...desk());
        expect(await profile.texts('Which floor is my desk on?', { fusion })).toEqual([
          'The user meant 6',
          'My desk is on floor 2',
        ]);
      },
    );

    it('does not count as outdated what still held at asOf, or as far as was known at knownAt', async () => {
      const profile = await profileOf(...desk());
      for (const asking of [{ asOf: on('2020-06-01').at }, { knownAt: 0 }]) {
        const results = await profile.recall('desk floor', asking);
        expect(results).toMatchObject([{ text: "The user's desk is on floor 2" }]);
        expect(results[0]?.explanation.adjustments).not.toHaveProperty('outdated');
      }
    });

    it('puts first the value that had taken over by asOf or knownAt', async () => {
      const profile = await profileOf(...desk());
      for (const asking of [{ asOf: on('2021-06-01').at }, { knownAt: 1 }]) {
        expect((await profile.texts('desk floor', asking))[0]).toBe('The user was moved to 5');
      }
    });

    it('leaves the update out of a query that only the turn beside the old message matches', async () => {
      const sessionId = newSession();
      const ended = on('2021-01-01').at;
      const old = message('Our on-call lead is Priya', {
        sessionId,
        position: 1,
        outdatedAt: ended,
        vectors: [Float32Array.of(0.1, 0.995)],
      });
      const newer = message('Marco took over', { sessionId: newSession(), said: on('2021-01-01') });
      const profile = await profileOf(
        message('I fixed the failing build', {
          sessionId,
          position: 0,
          vectors: [Float32Array.of(1, 0)],
        }),
        old,
        memory('The on-call lead is Priya', { from: old, topicKey: 'lead', validTo: ended }),
        newer,
        memory('Marco is the on-call lead', {
          from: newer,
          topicKey: 'lead',
          said: on('2021-01-01'),
        }),
      );
      const [best, ...others] = await profile.recall('How was the build fixed?', {
        vector: Float32Array.of(1, 0),
      });
      expect(best?.text).toBe('I fixed the failing build');
      expect(others.filter(({ score }) => score > 0.1)).toEqual([]);
    });

    it('leaves the update out of a query about something else in the old message', async () => {
      const profile = await profileOf(
        ...chainOf(
          'residence',
          ['I live in Turin, where the bakery sells grissini', 'The user lives in Turin'],
          ['I moved to Basel', 'The user moved to Basel'],
        ),
      );
      expect(await profile.texts('Who sells grissini?')).toEqual([
        expect.stringContaining('bakery'),
      ]);
    });

    it('puts the replacing message first when a filter leaves the memories out', async () => {
      const tagged = desk().map((document) => ({ ...document, tags: [document.kind] }));
      const profile = await profileOf(...tagged);
      expect((await profile.texts('desk floor', { tags: [['message']] }))[0]).toBe(
        'Sorry, I meant 6',
      );
    });

    it('puts the newer of two close rivals first, unless the query looks back', async () => {
      const profile = await profileOf(
        message('I have cycled 300 km so far this year', { said: on('2025-05-01') }),
        message('Make that 450 km cycled, counting the coast road', { said: on('2025-05-02') }),
      );
      expect((await profile.texts('How many km have I cycled?'))[0]).toContain('450');
      expect((await profile.texts('How many km had I cycled at first?'))[0]).toContain('300');
    });
  });
}
