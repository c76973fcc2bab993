import { beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { MeaningCheck } from '#contracts';
import {
  call,
  chatSettings,
  embeddingSettings,
  gate,
  type Server,
  startModel,
  startServer,
  user,
} from '../support/harness.js';
import {
  filing,
  judgement,
  linesOf,
  proposal,
  type ScriptedModel,
  statementsOf,
} from '../support/scripted-model.js';

let model: ScriptedModel;
let server: Server;
beforeAll(async () => {
  model = await startModel();
  server = await startServer({
    ...chatSettings(model),
    ...embeddingSettings(model),
    ANNALS_CHUNK_CHARACTERS: '200',
    ANNALS_GATHER_QUIET_SECONDS: '600',
  });
});
beforeEach(() => {
  model.script = undefined;
  model.requests.length = 0;
});

const asked = (prompt: string) => model.requests.filter((request) => request.prompt === prompt);
const chatCalls = () => model.requests.filter(({ prompt }) => prompt !== 'embed').length;
const verdictsOf = async (profile: ReturnType<Server['profile']>) =>
  (await profile.events('candidates.verified')).flatMap(({ data }) => data.verdicts);
/** Each fills a chunk of its own. */
const long = (thing: string) => `I collect ${thing}. ${'And so on. '.repeat(12)}`;

describe('the write path with a language model', () => {
  it('records the model that made a memory, and calls none for a history sent again', async () => {
    const profile = server.profile();
    await profile.ingest(['I collect stamps']);
    const made = { model: 'scripted', prompt: expect.any(String) };
    expect(await profile.memories()).toMatchObject([{ extractedBy: made, classifiedBy: made }]);
    expect(chatCalls()).toBe(3);
    await profile.ingest(['I collect stamps']);
    expect(chatCalls()).toBe(3);
  });

  it('settles an exact repeat in code', async () => {
    const profile = server.profile();
    await profile.remember('I cycle to work');
    await profile.remember('I cycle to work.');
    expect(chatCalls()).toBe(1);
    expect((await profile.memories()).map(({ sources }) => sources.length)).toEqual([2]);
  });

  it('gathers turns that trickle in, and has them searchable meanwhile', async () => {
    const profile = server.profile();
    const first = await profile.ingest(['I collect stamps'], { wait: false });
    await profile.ingest(['I play the oboe'], { wait: false });
    await expect
      .poll(() => profile.current('oboe', { thinkingLevel: 'low' }))
      .toContain('I play the oboe');
    await profile.ingest(['I keep bees'], { sessionId: 'other' });
    expect(await profile.ok('GET', `ingestions/${first.id}`)).toMatchObject({ status: 'pending' });

    await profile.ingest(['I row on Sundays']);
    expect(asked('extract').map((request) => linesOf(request).length)).toEqual([1, 3]);
    expect(await profile.ended(first)).toMatchObject({ status: 'done', memories: { created: 1 } });
  });

  it('adds a detail pass from nine messages up', async () => {
    const profile = server.profile();
    await profile.ingest([1, 2, 3, 4, 5, 6, 7, 8, 9].map((n) => `Locker ${n} holds cables`));
    expect(asked('detail').length).toBeGreaterThan(0);
    expect((await profile.memories()).map(({ sources }) => sources.length)).toEqual(
      Array(9).fill(1),
    );
  });

  it('drops what is not in the message, and keeps the reason', async () => {
    const invented = { line: 1, speaker: 'user', text: 'I own a red kayak' };
    model.script = ({ prompt }) =>
      prompt === 'extract' ? { json: { candidates: [proposal(invented)] } } : undefined;
    const profile = server.profile();
    expect(await profile.ingest(['ok'])).toMatchObject({
      status: 'done',
      memories: { created: 0, rejected: 1 },
    });
    expect(await verdictsOf(profile)).toMatchObject([
      { outcome: 'drop', check: 'quotation', reason: expect.any(String) },
    ]);
  });

  it('catches in code a true quotation under a false claim, and names the check', async () => {
    const said = 'Last year Ines bought 3 bicycles from Norvik Labs in Turin.';
    const wrong = {
      entity: 'Tomas bought 3 bicycles from Norvik Labs in Turin.',
      object: 'Ines bought 3 kayaks from Norvik Labs in Turin.',
      location: 'Ines bought 3 bicycles from Norvik Labs in Basel.',
      time: 'Ines bought 3 bicycles from Norvik Labs in 2019.',
      organisation: 'Ines bought 3 bicycles from Microsoft in Turin.',
      number: 'Ines bought 4 bicycles from Norvik Labs in Turin.',
      polarity: 'Ines did not buy 3 bicycles from Norvik Labs in Turin.',
    };
    for (const [check, content] of Object.entries(wrong)) {
      const changes = { content, subject: content.split(' ')[0], occurredAt: null };
      model.script = (request) =>
        request.prompt === 'extract'
          ? { json: { candidates: [proposal(linesOf(request)[0]!, changes)] } }
          : undefined;
      const profile = server.profile();
      await profile.ingest([user(said, { timestamp: '2024-06-01T00:00:00Z' })]);
      expect(await verdictsOf(profile)).toMatchObject([{ check }]);
      expect((await profile.memories()).map((memory) => memory.content)).not.toContain(content);
    }
  });

  it.each(MeaningCheck.options)("applies the model's verdict on %s", async (check) => {
    model.script = ({ prompt }) =>
      prompt === 'verify'
        ? { json: { verdicts: [judgement(1, { [check]: 'wrong', reason: 'Not so.' })] } }
        : undefined;
    const profile = server.profile();
    expect((await profile.ingest(['I collect stamps'])).memories).toMatchObject({
      created: 0,
      rejected: 1,
    });
    expect(await verdictsOf(profile)).toMatchObject([
      { check, reason: expect.stringContaining('Not so.') },
    ]);
  });

  it('keeps the new fact and retires nothing when the model names a memory that was not offered', async () => {
    const profile = server.profile();
    await profile.ingest(['I speak Polish']);
    model.script = (request) =>
      request.prompt === 'classify'
        ? {
            json: {
              filings: statementsOf(request).map((each) =>
                filing(each, { relation: 'replaces', memory: 9 }),
              ),
            },
          }
        : undefined;
    await profile.ingest(['I speak Dutch']);
    expect(await profile.memories()).toHaveLength(2);
    expect((await profile.events('candidates.committed')).at(-1).data.anomaly).toContain('9');
  });

  it('makes one memory of ten simultaneous repeats', async () => {
    model.script = () => new Promise((resolve) => setTimeout(() => resolve(undefined), 50));
    const profile = server.profile();
    await Promise.all(
      Array.from({ length: 10 }, (_, n) =>
        profile.ingest(['I play the oboe'], { sessionId: `s${n}` }),
      ),
    );
    expect((await profile.memories()).map(({ sources }) => sources.length)).toEqual([10]);
  });
});

describe('a model that fails', () => {
  it.each([
    ['turns every request down', 'extract', { status: 400, error: 'No such deployment' }],
    ['is down', 'extract', { status: 503 }],
    ['writes no JSON', 'extract', { text: 'Certainly!' }],
    [
      'is always cut off',
      'extract',
      { text: '{"candidates":[{"content":"Owns a', finishReason: 'length' },
    ],
    ['is down for the verifier', 'verify', { status: 500 }],
    ['is down for the classifier', 'classify', { status: 429 }],
  ])('ends as failed when it %s, and a retry makes the memory', async (_, failing, reply) => {
    model.script = ({ prompt }) => (prompt === failing ? reply : undefined);
    const profile = server.profile();
    const failed = await profile.ingest(['I collect stamps']);
    expect(failed).toMatchObject({ status: 'failed', errors: [{ message: expect.any(String) }] });
    expect((await call('GET', `${server.url}/healthz`)).body).toMatchObject({
      status: 'degraded',
      backlog: { failedWork: 1 },
    });
    expect(await profile.current('stamps', { thinkingLevel: 'low' })).toEqual(['I collect stamps']);

    model.script = undefined;
    await profile.ok('POST', `ingestions/${failed.id}/retry`);
    expect(await profile.ended(failed)).toMatchObject({
      status: 'done',
      memories: { created: 1 },
      errors: [],
    });
  });

  it('is no longer reported by health once its ingestion is cancelled', async () => {
    model.script = () => ({ status: 400 });
    const profile = server.profile();
    const { id } = await profile.ingest(['I collect stamps']);
    expect(await profile.ok('POST', `ingestions/${id}/cancel`)).toMatchObject({ status: 'failed' });
    expect((await call('GET', `${server.url}/healthz`)).body).toMatchObject({ status: 'ok' });
  });

  it('rides out a short outage', async () => {
    model.script = () => (chatCalls() < 3 ? { status: 503 } : undefined);
    expect(await server.profile().ingest(['I collect stamps'])).toMatchObject({
      status: 'done',
      memories: { created: 1 },
    });
  });

  it('keeps the chunks around one that is refused, and asks for that one again only on a retry', async () => {
    const aboutKnives = (request: (typeof model.requests)[number]) =>
      request.prompt === 'extract' && linesOf(request).some(({ text }) => text.includes('knives'));
    model.script = (request) =>
      aboutKnives(request) ? { refusal: 'I cannot help with that.' } : undefined;
    const profile = server.profile();
    const partial = await profile.ingest([long('stamps'), long('knives'), long('coins')]);
    expect(partial).toMatchObject({ status: 'partial', memories: { created: 2 } });
    expect(model.requests.filter(aboutKnives)).toHaveLength(1);

    model.script = undefined;
    await profile.ok('POST', `ingestions/${partial.id}/retry`);
    expect(await profile.ended(partial)).toMatchObject({
      status: 'done',
      memories: { created: 3, reinforced: 0 },
    });
    expect(asked('extract')).toHaveLength(4);
  });

  it('holds up no other profile, and commits nothing that was cancelled meanwhile', async () => {
    const held = gate();
    model.script = ({ prompt, text }) =>
      prompt === 'extract' && text.includes('stamps') ? held.opened : undefined;
    const slow = server.profile();
    const begun = await slow.ingest(['I collect stamps'], { wait: false, gather: false });
    await expect.poll(() => asked('extract').length).toBe(1);
    expect(await server.profile().ingest(['I keep bees'])).toMatchObject({ status: 'done' });

    expect(await slow.ok('POST', `ingestions/${begun.id}/cancel`)).toMatchObject({
      status: 'failed',
      errors: [{ message: 'Cancelled.' }],
    });
    held.open();
    await slow.ingest(['I row on Sundays'], { sessionId: 'later' });
    expect(await slow.memories()).toMatchObject([
      { content: expect.stringContaining('on Sundays') },
    ]);
    await slow.ok('POST', `ingestions/${begun.id}/retry`);
    expect(await slow.ended(begun)).toMatchObject({ status: 'done', memories: { created: 1 } });
  });

  it('does not stop remember, or recall, which says what it lacked', async () => {
    model.script = () => ({ status: 503 });
    const profile = server.profile();
    expect(await profile.remember('I collect stamps')).toMatchObject({
      classifiedBy: { model: 'rules' },
    });
    expect(await profile.recall('stamps', { answer: true })).toMatchObject({
      results: [{ content: 'I collect stamps' }],
      answerKind: 'excerpt',
      degraded: ['analysis', 'answer'],
    });
  });
});

describe('recall with a language model', () => {
  it('hands it date arithmetic, and calls it for nothing at the low level', async () => {
    const profile = server.profile();
    const memory = await profile.remember('I repotted the fern yesterday', {
      type: 'event',
      timestamp: '2021-03-10',
    });
    const question = { answer: true, referenceDate: '2021-03-19' };
    model.requests.length = 0;
    await profile.recall('When did I repot the fern?', { ...question, thinkingLevel: 'low' });
    expect(chatCalls()).toBe(0);
    expect(await profile.recall('When did I repot the fern?', question)).toMatchObject({
      answerKind: 'generated',
      citations: [memory.id],
    });
    expect(asked('answer')[0]?.text).toContain('10 days');
  });
});
