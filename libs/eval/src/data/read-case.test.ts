import { describe, expect, it } from 'vitest';
import { lines, profile, read, said } from './data.fixtures.js';

const asking = (question: object) => profile({ questions: [{ query: 'What?', ...question }] });
const ask = { ask: 'What?', expect: { texts: 'x' } };

describe('a profile', () => {
  it('needs only messages and queries', async () => {
    const messages = [{ role: 'user', content: 'I keep bees.' }];
    const { first, warnings } = await read({
      sessions: [messages, { messages }],
      questions: [{ query: 'Bees?' }],
    });
    expect(first.name).toBe('profile-1');
    expect(first.sessions).toMatchObject([
      { id: 'session-1', messages },
      { id: 'session-2', messages },
    ]);
    expect(first.questions).toMatchObject([
      { key: 'Bees?', kind: null, answer: null, evidence: [] },
    ]);
    expect(warnings).toEqual([]);
  });

  it('takes numbers for text, one item for a list, null for nothing, and any time that ingest takes', async () => {
    const { first } = await read({
      profile: 7,
      messages: [said(1, 'Three.')],
      questions: [
        {
          query: 'How many?',
          kind: 2,
          answer: 0,
          evidence: 1,
          referenceDate: '2024-03-10 09:30',
          asOf: null,
        },
      ],
    });
    expect(first.name).toBe('7');
    expect(first.questions[0]).toMatchObject({
      kind: '2',
      answer: '0',
      evidence: [{ id: '1', text: 'Three.' }],
      asked: { referenceDate: '2024-03-10T09:30:00Z', asOf: undefined },
    });
  });

  it.each([
    [{ answer: 'x', evidence: ['a'] }, true],
    [{ answer: 'x' }, true],
    [{ evidence: ['a'] }, true],
    [{ answer: 'x', evidence: [] }, false],
    [{ answer: null, evidence: ['a'] }, false],
    [{}, false],
  ])('knows whether %j can be answered', async (question, isAnswerable) => {
    expect((await read(asking(question))).first.questions[0]).toMatchObject({ isAnswerable });
  });

  it('tells apart questions that are asked twice', async () => {
    const questions = ['Q', 'Q (2)', 'Q'].map((query) => ({ query }));
    const { first } = await read(profile({ questions }));
    expect(new Set(first.questions.map(({ key }) => key)).size).toBe(3);
  });

  it.each([
    [asking({ evidence: ['z'] }), 'questions[0].evidence names "z", which is the id of no message'],
    [asking({ query: undefined }), 'questions[0].query is missing. It must be a string.'],
    [asking({ referenceDate: '01/02/2024' }), 'questions[0].referenceDate is not a valid time'],
    [asking({ evidence: [null] }), 'questions[0].evidence[0] is null'],
    [
      profile({ messages: [said('b')] }),
      'sessions[0].messages[1] repeats the id "b" of messages[0]',
    ],
    [
      profile({ sessions: [{ messages: [{ role: 'Ada', content: 'Hi' }] }] }),
      'sessions[0].messages[0].role is not known',
    ],
    [profile({ sessions: [{}] }), 'sessions[0].messages is missing'],
    [
      profile({
        questions: [
          { id: 1, query: 'A' },
          { id: '1', query: 'B' },
        ],
      }),
      'questions[1] repeats the id "1"',
    ],
    [{ steps: [{ tell: 'x' }] }, 'steps[0] must be an object with "say"'],
    [
      { steps: [{ ask: 'x', expect: { text: ['y'] } }] },
      'steps[0].expect has the unknown field "text". It takes texts',
    ],
    [{ steps: [{ ask: 'x', expect: { texts: [] } }] }, 'steps[0].expect expects nothing'],
    [
      { steps: [{ erase: { message: 'a' } }, { say: said('a') }, ask] },
      'steps[0].erase names nothing that was said before it',
    ],
    [
      profile({ steps: [{ erase: { session: 't', message: 'a' } }] }),
      'steps[0].erase names nothing',
    ],
  ])('with a fault gets its place and cause (%#)', async (line, message) => {
    await expect(read(lines(profile({ profile: 'fine' }), line))).rejects.toThrow(
      `line 2: ${message}`,
    );
  });

  it('may not have the name of another, and every faulty line is reported at once', async () => {
    const twin = profile({ profile: 'ada' });
    await expect(read(lines(twin, asking({ evidence: 'z' }), twin))).rejects.toThrow(
      /^line 2: .*\nline 3 repeats the profile "ada" of line 1/,
    );
  });

  it('runs with a warning, once a cause, when a field is ignored or evidence cannot be recalled', async () => {
    const { warnings } = await read({
      sessions: [
        { id: 's', messages: [said('a', ' ')] },
        { id: 's', messages: [] },
      ],
      questions: [
        { query: 'A', evidences: ['a'] },
        { query: 'B', evidences: [], evidence: ['a'] },
      ],
    });
    expect(warnings).toEqual([
      'sessions[1] has the id of an earlier session, so the two are one.',
      'questions[0] has the field "evidences", which is ignored.',
      'questions[1].evidence names an empty or system message, which is never recalled.',
    ]);
  });

  it('warns of a message whose text is under another name', async () => {
    const { warnings } = await read(profile({ messages: [{ role: 'user', text: 'Hello.' }] }));
    expect(warnings).toEqual(['messages[0] has no "content", so nothing of it is stored.']);
  });

  it("takes null for a step's default, and a bare date in asOf for all of that day", async () => {
    const step = (asOf: unknown) => ({
      ask: 'x',
      k: null,
      asOf,
      expect: { texts: 'y', absent: null, nothingAbove: null },
    });
    const { first } = await read({ steps: [step('2024-03-10'), step(1710063000)] });
    expect(first.steps).toMatchObject([
      {
        k: 10,
        asked: { asOf: '2024-03-10T23:59:59.999Z' },
        expect: { absent: [], nothingAbove: undefined },
      },
      { asked: { asOf: '2024-03-10T09:30:00Z' } },
    ]);
  });

  it('with no messages leaves its evidence unchecked, for a server holds it', async () => {
    const { first } = await read({ questions: [{ query: 'A', evidence: ['z'] }] });
    expect(first.questions[0]!.evidence).toEqual([{ id: 'z', text: null }]);
  });

  it("finds an erased message's session, and lets a step revise a message", async () => {
    const say = (content: string) => ({ say: said('a', content), session: 'one' });
    const { first } = await read({
      steps: [say('Old.'), say('New.'), { erase: { message: 'a' } }, ask],
    });
    expect(first.steps[2]).toMatchObject({ verb: 'erase', sessionId: 'one', messageId: 'a' });
  });
});
