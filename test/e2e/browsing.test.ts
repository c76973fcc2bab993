import { beforeAll, beforeEach, describe, expect, it } from 'vitest';
import {
  assistant,
  call,
  chatSettings,
  embeddingSettings,
  gate,
  type Server,
  startModel,
  startServer,
  user,
} from '../support/harness.js';
import { linesOf, proposal, type Script, type ScriptedModel } from '../support/scripted-model.js';

let model: ScriptedModel;
let server: Server;
beforeAll(async () => {
  model = await startModel();
  server = await startServer({ ...chatSettings(model), ...embeddingSettings(model) });
});
beforeEach(() => {
  model.script = undefined;
});

/** Beside each line's own words, it makes up a claim that they do not bear out. */
const inventive: Script = (request) => {
  if (request.prompt !== 'extract') return undefined;
  const lines = linesOf(request).filter(({ role }) => role === 'human');
  const made = lines.flatMap((line) => [
    proposal(line),
    proposal(line, { content: 'The user owns 3 yachts' }),
  ]);
  return { json: { candidates: made } };
};

describe('a search of the listing', () => {
  it('puts the best match first, and pages through the rest under the other filters', async () => {
    const profile = server.profile();
    for (const content of ['I brew green tea', 'I drink tea', 'I paint fences green', 'I row'])
      await profile.remember(content, { type: content.includes('paint') ? 'event' : 'fact' });
    const found = async (query: string) =>
      (await profile.memories(query)).map(({ content }) => content);

    const all = await found('q=green+teas');
    expect(all[0]).toBe('I brew green tea');
    expect(all.toSorted()).toEqual(['I brew green tea', 'I drink tea', 'I paint fences green']);
    expect(await found('q=green+teas&limit=1')).toEqual(all);
    expect(await found('q=green+teas&type=event')).toEqual(['I paint fences green']);
    expect(await found('q=zeppelin')).toEqual([]);
  });

  it('finds what is forgotten or superseded only when asked for it, or for its time', async () => {
    const profile = server.profile();
    await profile.remember('My desk is oak', { topicKey: 'desk', timestamp: '2020-01-01' });
    await profile.remember('My desk is pine', { topicKey: 'desk', timestamp: '2022-01-01' });
    const { id } = await profile.remember('I hide sweets in a desk', { topicKey: 'sweets' });
    await profile.ok('POST', `memories/${id}/forget`);
    const found = async (query: string) =>
      (await profile.memories(`q=desk&${query}`)).map(({ content }) => content);

    expect(await found('')).toEqual(['My desk is pine']);
    expect(await found('status=forgotten')).toEqual(['I hide sweets in a desk']);
    expect(await found('status=superseded')).toEqual(['My desk is oak']);
    expect(await found('asOf=2021-01-01')).toEqual(['My desk is oak']);
    expect((await profile.ok('GET', '')).firstSaidAt).toMatch(/^2020-01-01T00:00:00/);
  });

  it('refuses words that are blank or too many', async () => {
    const detailOf = async (q: string) =>
      (await server.profile().call('GET', `memories?q=${q}`)).body.detail;
    expect(await detailOf('+')).toBe('q: must not be empty');
    expect(await detailOf('a'.repeat(9000))).toMatch(/^q: .*ANNALS_MAX_QUERY_BYTES/);
  });
});

describe("a memory's evidence", () => {
  it('gives each saying with its own verdict, and its message among the neighbours', async () => {
    const profile = server.profile();
    const turns = ['One.', 'Two.'].map((text) => assistant(text));
    await profile.ingest(
      [...turns, user('I collect stamps', { id: 'm' }), assistant('Four.'), assistant('Five.')],
      { sessionId: 'first' },
    );
    await profile.ingest(['I collect stamps'], { sessionId: 'second' });
    const [memory] = await profile.memories();
    const [later, earlier, ...others] = await profile.every(
      `memories/${memory!.id}/evidence`,
      'limit=1&around=1',
    );

    expect(others).toEqual([]);
    expect(later.excerpts).toMatchObject([{ sessionId: 'second' }]);
    expect(earlier.excerpts).toMatchObject([
      {
        sessionId: 'first',
        messages: [
          { content: 'Two.', quotes: [] },
          { id: 'm', quotes: ['I collect stamps'] },
          { content: 'Four.', quotes: [] },
        ],
      },
    ]);
    expect(earlier.verdict).toMatchObject({
      content: 'I collect stamps',
      verifiedBy: { model: 'scripted' },
    });
    const verified = await profile.events('candidates.verified');
    expect([earlier, later].map(({ verdict }) => verdict.candidateId)).toEqual(
      verified.map(({ data }) => data.verdicts[0].candidateId),
    );
  });

  it("shows nothing of an erased neighbour, or of another profile's memory", async () => {
    const profile = server.profile();
    await profile.ingest([user('I collect stamps'), assistant('Quokkas agree.', { id: 'gone' })]);
    const [memory] = await profile.memories();
    await profile.ok('DELETE', 'sessions/default/messages/gone');
    const route = `memories/${memory!.id}/evidence`;
    expect((await profile.ok('GET', route)).items[0].excerpts[0].messages).toMatchObject([
      { content: 'I collect stamps' },
    ]);
    const other = server.profile();
    await other.remember('I row');
    expect((await other.call('GET', route)).status).toBe(404);
  });
});

describe('an ingestion', () => {
  it('says which stage it waits for, and is listed before the earlier ones', async () => {
    const profile = server.profile();
    const first = await profile.ingest(['I row']);
    const held = gate();
    model.script = ({ prompt }) => (prompt === 'verify' ? held.opened : undefined);
    const { id } = await profile.ingest(['I collect stamps', 'I play the oboe'], {
      wait: false,
      gather: false,
    });
    const stages = async () => (await profile.ok('GET', `ingestions/${id}/stages`)).stages;
    await expect
      .poll(stages)
      .toMatchObject({ extractor: { waiting: 0 }, verifier: { waiting: 2 } });
    held.open();
    await profile.ended({ id });
    expect(await stages()).toMatchObject({ verifier: { waiting: 0 }, embedder: { waiting: 0 } });
    expect(await profile.every('ingestions', 'limit=1')).toMatchObject([{ id }, { id: first.id }]);
  });

  it('lists its own candidates with why each was dropped, and no text once that is erased', async () => {
    model.script = inventive;
    const profile = server.profile();
    await profile.ingest(['I row'], { sessionId: 'other' });
    const { id } = await profile.ingest(['I collect stamps', 'I play the oboe']);
    const candidates = (query: string) => profile.every(`ingestions/${id}/candidates`, query);

    expect(await candidates('limit=3')).toHaveLength(4);
    const dropped = {
      outcome: 'drop',
      content: 'The user owns 3 yachts',
      reason: expect.any(String),
    };
    expect(await candidates('outcome=drop&limit=1')).toMatchObject([
      { ...dropped, quotes: ['I collect stamps'] },
      { ...dropped, quotes: ['I play the oboe'] },
    ]);
    await profile.ok('DELETE', 'sessions/default');
    const blank = { content: null, quotes: [], reason: null };
    expect(await candidates('')).toMatchObject([blank, blank, blank, blank]);
  });
});

it("sums a profile's use and its model's by day, and a namespace's over its profiles", async () => {
  const usageAt = async (url: string) => {
    const { days } = (await call('GET', `${url}/usage?days=3`)).body;
    expect(days).toHaveLength(3);
    // Summed, so that it holds across midnight.
    return (pick: (day: (typeof days)[number]) => number) =>
      days.map(pick).reduce((a: number, b: number) => a + b);
  };
  const namespace = `${server.url}/v1/namespaces/default`;
  const before = await usageAt(namespace);
  const profile = server.profile();
  expect((await usageAt(profile.url))((day) => day.messages)).toBe(0);

  model.script = inventive;
  model.requests.length = 0;
  await profile.ingest(['I collect stamps', assistant('Nice.')]);
  const writes = model.requests.filter(({ prompt }) => prompt !== 'embed');
  const { tokens } = await profile.recall('What do I collect?');

  const sum = await usageAt(profile.url);
  const counts = ['messages', 'memories', 'rejected', 'recalls', 'recalledTokens'];
  expect(counts.map((name) => sum((day) => day[name]))).toEqual([2, 1, 1, 1, tokens]);
  expect(sum((day) => day.writing.calls)).toBe(writes.length);
  expect(sum((day) => day.writing.inputTokens)).toBe(
    writes.reduce((all, { text }) => all + Math.ceil(text.length / 4), 0),
  );
  expect(sum((day) => day.recalling.calls)).toBe(1);
  expect((await usageAt(namespace))((day) => day.messages)).toBe(before((day) => day.messages) + 2);
});

it("counts the call that writes a context's query as one of its recall's", async () => {
  const profile = server.profile();
  await profile.remember('I collect stamps');
  model.script = ({ prompt }) =>
    prompt === 'rewrite' ? { json: { query: 'What do I collect?' } } : undefined;
  model.requests.length = 0;
  const messages = [user('I have a hobby.'), assistant('Nice.'), user('Which one?')];
  await profile.ok('POST', 'context', { messages, maxTokens: 2000 });
  const prompts = model.requests.map(({ prompt }) => prompt).filter((name) => name !== 'embed');
  expect(prompts).toContain('rewrite');
  const { days } = (await call('GET', `${profile.url}/usage?days=2`)).body;
  expect(days[0].recalling.calls + days[1].recalling.calls).toBe(prompts.length);
});
