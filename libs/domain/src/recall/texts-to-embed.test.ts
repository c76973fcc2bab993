import { describe, expect, it } from 'vitest';
import { MessageId } from '#contracts';
import type { Turn } from '../write/turn.js';
import { textsToEmbedForMemory, textsToEmbedForMessage } from './texts-to-embed.js';

const turn = (text: string, rest: Partial<Turn> = {}): Turn => ({
  id: MessageId.parse('00000000-0000-4000-8000-000000000001'),
  origin: 'human',
  speaker: null,
  text,
  said: { at: 0, offsetMinutes: 0 },
  ...rest,
});

describe('the texts to embed', () => {
  it("reads a reply with the end of another speaker's turn", () => {
    const asked = turn(`${'Hello again. '.repeat(50)}Which boat?`, { speaker: 'Ana' });
    const [text] = textsToEmbedForMessage(turn('The red one', { speaker: 'Ben' }), asked);
    expect(text).toMatch(/Which boat\?\nThe red one$/);
    expect(text!.length).toBeLessThan(200);
  });

  it("reads a short answer with the assistant's question, and anything else alone", () => {
    const asked = turn('Which boat?', { origin: 'assistant' });
    expect(textsToEmbedForMessage(turn('Red'), asked)).toEqual(['Which boat?\nRed']);
    expect(textsToEmbedForMessage(turn('Red'), turn('I row'))).toEqual(['Red']);
  });

  it('takes a few whole-character pieces of a long human message, from both ends', () => {
    const texts = textsToEmbedForMessage(turn(`start${'🚣'.repeat(100_000)}end`), null);
    expect(texts).toHaveLength(4);
    expect(texts.join('')).toMatch(/^start.*end$/);
    expect(texts.every((text) => text.isWellFormed())).toBe(true);
  });

  it('takes nothing of a long assistant turn, a blank message or a task', () => {
    expect(
      textsToEmbedForMessage(turn('word '.repeat(200), { origin: 'assistant' }), null),
    ).toEqual([]);
    expect(textsToEmbedForMessage(turn(' \n'), null)).toEqual([]);
    expect(textsToEmbedForMemory({ content: 'Call Ana', type: 'task', questions: [] })).toEqual([]);
  });

  it('embeds a memory with its questions, as one text', () => {
    const memory = { content: 'Ana rows', type: 'fact', questions: ['Which sport?'] } as const;
    expect(textsToEmbedForMemory(memory)).toEqual(['Ana rows\nWhich sport?']);
  });
});
