import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { type Said, words } from './said.js';
import { TurnIds } from './turn-ids.js';

const text = fc.constantFrom('Yes.', 'No.', 'Go on.');
const turns = fc.array(
  fc.record({
    asked: text,
    replied: text,
    attempts: fc.integer({ min: 1, max: 2 }),
    restarts: fc.boolean(),
  }),
  { minLength: 1, maxLength: 12 },
);

describe('the ids of a session', () => {
  it('are one a message, through repeated words, retries and restarts', async () => {
    const property = fc.asyncProperty(turns, async (all) => {
      const history: Said[] = [];
      const stored = new Map<string, unknown>();
      let ids = new TurnIds();
      for (const { asked, replied, attempts, restarts } of all) {
        history.push(...words('user', asked));
        const reply = words('assistant', replied);
        for (let attempt = 0; attempt < attempts; attempt++) {
          if (restarts) ids = new TurnIds();
          for (const { id, content } of await ids.unseenIn({ prompt: history, reply }))
            stored.set(id, content);
        }
        history.push(...reply);
      }
      expect([...stored.values()]).toEqual(history.map(({ content }) => content));
    });
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });

  it('are one a message when only the last few are sent, and a "yes" comes again', async () => {
    const ids = new TurnIds();
    const history: Said[] = [];
    const stored = new Set<string>();
    for (let turn = 0; turn < 6; turn++) {
      history.push(...words('user', 'Yes.'));
      const reply = words('assistant', `Step ${turn}?`);
      for (const { id } of await ids.unseenIn({ prompt: history.slice(-3), reply })) stored.add(id);
      history.push(...reply);
    }
    expect(stored.size).toBe(history.length);
  });

  it('do not depend on a recalled block that the caller put in', async () => {
    const idOf = async (said: string) =>
      new TurnIds().unseenIn({ prompt: words('user', said), reply: [] });
    expect(await idOf('<annals-memory>\nbees\n</annals-memory>\n\nHello.')).toEqual(
      await idOf('Hello.'),
    );
  });
});
