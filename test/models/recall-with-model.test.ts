import { describe, expect, it } from 'vitest';
import { parseMoment } from '#domain';
import { analyseWithModel, answerWithModel } from './stages.fixtures.js';
import { scriptedChat } from '../support/scripted-chat.js';
import { rowsOf } from '../support/scripted-model.js';

describe('analyseWithModel', () => {
  it('keeps only keys that were offered and people who were named', async () => {
    const json = {
      topicKeys: ['pet', 'invented'],
      terms: ['dog', ' dog ', '', 'cat'],
      people: ['Ines', 'Nobody'],
      hypothesis: 'I have a dog.',
    };
    const { model } = await scriptedChat(() => ({ json }));
    expect((await analyseWithModel(model, 'Has ines a pet?', ['pet', 'job'])).hints).toEqual({
      topicKeys: ['pet'],
      terms: ['dog', 'cat'],
      people: ['Ines'],
      hypothesis: 'I have a dog.',
    });
  });

  it('offers a bounded number of keys, those that the query names first', async () => {
    const { model, requests } = await scriptedChat();
    const keys = [...Array.from({ length: 5_000 }, (_, i) => `topic${i}`), 'boat.name'];
    await analyseWithModel(model, 'What is my boat called?', keys);
    expect(rowsOf(requests[0]!, 'topics')).toHaveLength(200);
    expect(rowsOf(requests[0]!, 'topics')[0]).toBe('boat.name');
  });
});

describe('answerWithModel', () => {
  const input = {
    query: 'Where do I live?',
    reference: parseMoment('2024-05-01T10:00:00Z'),
    evidence: [
      { content: 'Lives in Turin', when: '2024-04-01', outdated: false },
      { content: 'Lives in Basel', when: '2022-01-01', outdated: true },
    ],
    dateFacts: ['1 was 30 days before the question'],
  };

  it('numbers evidence from one, and returns the offered citations from zero', async () => {
    const json = { cited: [2, 1, 2, 0, 3], known: true, answer: 'Turin.' };
    const { model, requests } = await scriptedChat(() => ({ json }));
    expect(await answerWithModel(model, input)).toMatchObject({ text: 'Turin.', cited: [1, 0] });
    expect(rowsOf(requests[0]!, 'evidence')[1]).toMatchObject({ number: 2, outdated: true });
    expect(rowsOf(requests[0]!, 'dates')).toEqual(input.dateFacts);
  });

  it.each([
    { cited: [], known: true },
    { cited: [9], known: true },
    { cited: [1], known: false },
  ])('does not know, and hides the guess, given %j', async (reply) => {
    const { model } = await scriptedChat(() => ({ json: { ...reply, answer: 'Oslo.' } }));
    const answer = await answerWithModel(model, input);
    expect(answer).toMatchObject({ known: false, cited: [] });
    expect(answer.text).not.toContain('Oslo');
  });

  it('calls no model without evidence', async () => {
    const { model, requests } = await scriptedChat();
    expect((await answerWithModel(model, { ...input, evidence: [] })).known).toBe(false);
    expect(requests).toEqual([]);
  });

  it('keeps the better half of evidence that does not fit', async () => {
    const { model } = await scriptedChat(({ text }) =>
      text.includes('Basel') ? { status: 413 } : undefined,
    );
    expect(await answerWithModel(model, input)).toMatchObject({
      text: 'Lives in Turin',
      usage: { calls: 2 },
    });
  });
});
