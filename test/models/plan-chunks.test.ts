import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { PartOrigin } from '#contracts';
import { mayBeEvidence } from '#domain';
import { type Excerpt, planChunks } from './stages.fixtures.js';
import { turn, whole } from './turns.fixtures.js';

const OPTIONS = { chunkCharacters: 30, overlapMessages: 2, detailFromMessages: 9 };
const texts = (excerpts: Excerpt[]) => excerpts.map((e) => e.turn.text.slice(e.from, e.to));

describe('planChunks', () => {
  it('covers any messages exactly once, in order, within the size, on code points', () => {
    const text = fc.array(fc.constantFrom('a', ' ', '. ', '🐝', '茶。', '\n'), { size: 'medium' });
    const turns = fc.array(
      fc
        .tuple(text, fc.constantFrom(...PartOrigin.options))
        .map(([pieces, origin]) => turn(pieces.join(''), { origin })),
    );
    fc.assert(
      fc.property(turns, fc.integer({ min: 2, max: 60 }), (turns, chunkCharacters) => {
        const chunks = planChunks(turns.map(whole), [], { ...OPTIONS, chunkCharacters });
        const pieces = chunks.flatMap(({ excerpts }) => excerpts);
        expect(pieces.filter(({ from }) => from === 0).map(({ turn }) => turn)).toEqual(turns);
        expect(texts(pieces).join('')).toBe(turns.map(({ text }) => text).join(''));
        expect(texts(pieces).every((piece) => piece.isWellFormed())).toBe(true);
        for (const { excerpts, context } of chunks) {
          const shown = texts(excerpts.filter(({ turn }) => mayBeEvidence(turn.origin)));
          const size = shown.filter((piece) => piece.trim()).join('').length;
          expect(size).toBeLessThanOrEqual(chunkCharacters);
          expect(context.every(({ turn }) => mayBeEvidence(turn.origin))).toBe(true);
        }
      }),
      { seed: 1 },
    );
  });

  it('splits a long message between sentences', () => {
    const long = turn('I keep bees at home. They swarm in May. I sell honey.');
    expect(planChunks([whole(long)], [], OPTIONS).map((chunk) => texts(chunk.excerpts))).toEqual([
      ['I keep bees at home. '],
      ['They swarm in May. '],
      ['I sell honey.'],
    ]);
  });

  it('gives each chunk the messages before it as context', () => {
    const before = [
      turn('one'),
      turn('two'),
      turn('be terse', { origin: 'system' }),
      turn('three'),
    ];
    const unread = ['a'.repeat(30), 'four'].map((text) => whole(turn(text)));
    expect(planChunks(unread, before, OPTIONS).map(({ context }) => texts(context))).toEqual([
      ['two', 'three'],
      ['three', 'a'.repeat(30)],
    ]);
    expect(planChunks(unread, before, { ...OPTIONS, overlapMessages: 0 })[0]!.context).toEqual([]);
  });

  it('resumes a half-read message with the end of what was read', () => {
    const long = turn(`${'x'.repeat(5_000)}rest`);
    const [chunk] = planChunks([{ turn: long, from: 5_000, to: 5_004 }], [long], OPTIONS);
    expect(texts(chunk!.context)).toEqual(['x'.repeat(1_000)]);
  });

  it('turns the detail pass on by messages, not by pieces', () => {
    const plan = (count: number, text: string) =>
      planChunks(
        Array.from({ length: count }, () => whole(turn(text))),
        [],
        OPTIONS,
      );
    expect(plan(8, 'x'.repeat(300))[0]!.detail).toBe(false);
    expect(plan(9, 'x')[0]!.detail).toBe(true);
  });
});
