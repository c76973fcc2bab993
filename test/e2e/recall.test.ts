import { beforeAll, describe, expect, it } from 'vitest';
import type { Graph } from '#contracts';
import { type ProfileApi, type Server, startServer, user } from '../support/harness.js';

let server: Server;
let team: ProfileApi;
beforeAll(async () => {
  server = await startServer({ ANNALS_RERANK_MODEL: '', ANNALS_CHANNEL_TIMEOUT_SECONDS: '60' });
  team = server.profile();
  await team.ingest([user('I adopted a greyhound yesterday.', { name: 'Ines', id: 'dog' })], {
    sessionId: 'spring',
    timestamp: '2023-05-08T10:00:00Z',
    metadata: { channel: 'pets', floor: 2 },
  });
  await team.ingest([user('I work at Norvik Labs.', { name: 'Tomas', id: 'job' })], {
    sessionId: 'autumn',
    timestamp: '2023-10-01T10:00:00Z',
    metadata: { channel: 'work' },
  });
});

const cited = async (query: string, more = {}) =>
  (await team.recall(query, more)).results.flatMap(({ sources }) =>
    sources.map(({ messageId }) => messageId),
  );

describe('recall', () => {
  it('finds by meaning what shares no word with the query, and explains why', async () => {
    const { results, tokens } = await team.recall('Who has a dog?', { explain: true });
    expect(results[0]).toMatchObject({
      sources: [{ messageId: 'dog' }],
      explain: { channels: { vector: { rank: 1 } } },
    });
    expect(tokens).toBeGreaterThan(0);
  });

  it.each([
    [{ sessionId: 'autumn' }, ['job']],
    [{ speaker: 'Ines' }, ['dog']],
    [{ metadata: { channel: ['work', 'other'] } }, ['job']],
    [{ metadata: { channel: 'pets', floor: 2 } }, ['dog']],
    [{ metadata: { channel: 'work', floor: 2 } }, []],
    [{ metadata: { channel: [] } }, []],
    [{ types: ['event'] }, ['dog']],
    [{ types: [] }, []],
    [{ from: '2023-06-01' }, ['job']],
    [{ to: '2023-05-08' }, ['dog']],
  ])('narrows by %j', async (filter, expected) => {
    expect(await cited('greyhound Norvik', { filter })).toEqual(expected);
  });

  it('narrows nothing by the episode', async () => {
    expect(await cited('greyhound', { sessionId: 'autumn' })).toContain('dog');
  });

  it('does date arithmetic in code, and marks the answer as an excerpt', async () => {
    const asked = { answer: true, referenceDate: '2023-05-17' };
    const recall = await team.recall('How many days ago did Ines adopt the greyhound?', asked);
    expect(recall).toMatchObject({ answerKind: 'excerpt', citations: [recall.results[0]?.id] });
    expect(recall.answer).toContain('10 days');
    expect(await team.recall('What is the capital of Peru?', asked)).toMatchObject({
      answerKind: 'unknown',
    });
  });

  it("puts a memory's exact text first, above a threshold", async () => {
    const [memory] = await team.memories();
    expect((await team.recall(memory!.content, { minScore: 0.8 })).results).toMatchObject([
      { id: memory!.id },
    ]);
  });

  it('keeps within a budget of tokens', async () => {
    const { results, tokens } = await team.recall('greyhound Norvik', { maxTokens: 12 });
    expect(results).toHaveLength(1);
    expect(tokens).toBeLessThanOrEqual(12);
  });

  it('cuts a long message to the passage that matters, to fit the budget', async () => {
    const profile = server.profile();
    const filler = 'The minutes of the last meeting were read and approved. '.repeat(15);
    const content = `${filler}The boiler is serviced by Halden Heating. ${filler}`;
    await profile.ingest([{ role: 'assistant', content }]);
    const { results, tokens } = await profile.recall('Who services the boiler?', { maxTokens: 80 });
    expect(results[0]?.content).toContain('Halden Heating');
    expect(tokens).toBeLessThanOrEqual(80);
  });

  it('gives nothing above a modest score for a question about something else', async () => {
    expect(await cited('What is the capital of Peru?', { minScore: 0.4 })).toEqual([]);
    expect(await cited('Where does Tomas work?', { minScore: 0.4 })).toEqual(['job']);
  });

  it('answers both halves of a compound question, however much one of them matches', async () => {
    const profile = server.profile();
    const trips = ['Oslo', 'Porto', 'Graz', 'Lyon', 'Cork'];
    await profile.ingest(trips.map((city) => `I travelled to ${city} by night train.`));
    await profile.ingest(['My dentist is Dr Okafor.']);
    const query = 'Where have I travelled by night train, and who is my dentist?';
    const { results } = await profile.recall(query, { limit: 3 });
    const all = results.map(({ content }) => content).join();
    expect(all).toContain('Okafor');
    expect(all).toContain('night train');
  });

  it('lists by the time channel what happened in the period that is named', async () => {
    const { results } = await team.recall('What happened in May 2023?', { explain: true });
    expect(results[0]).toMatchObject({
      sources: [{ messageId: 'dog' }],
      explain: { channels: { time: { rank: 1 } } },
    });
  });

  it('has a cross-encoder read the first results at the high level alone', async () => {
    const adjustments = async (thinkingLevel: string) => {
      const recall = await team.recall('Who has a dog?', { thinkingLevel, explain: true });
      expect(recall).toMatchObject({ results: [{ sources: [{ messageId: 'dog' }] }, {}] });
      expect(recall.degraded).toBeUndefined();
      return recall.results[0]?.explain?.adjustments;
    };
    expect((await adjustments('high'))?.reranker).toBeGreaterThan(1);
    expect(await adjustments('medium')).not.toHaveProperty('reranker');
  });

  it('finds text in a script without spaces, and reads no query as syntax', async () => {
    const profile = server.profile();
    await profile.ingest(['我每天早上喝乌龙茶', 'Run rm -rf build before the c++ draft.']);
    expect((await profile.current('乌龙茶'))[0]).toContain('乌龙茶');
    for (const query of ['c++ (draft) a:b & !', 'rm -rf build'])
      expect((await profile.current(query))[0]).toContain('-rf');
    expect((await profile.call('POST', 'recall', { query: '???' })).status).toBe(200);
  });

  it('compares names exactly, and reads a profile that does not exist as empty', async () => {
    await server.profile('team_a').remember('The gate code is 4417');
    for (const name of ['team-a', 'team_ab', 'TEAM_A', '%', 'team_a/', "' or true --"]) {
      expect((await server.profile(name).recall('gate code')).results).toEqual([]);
      expect(await server.profile(name).memories()).toEqual([]);
    }
    expect(await server.profile('team_a').current('gate code')).toHaveLength(1);
  });
});

describe('listings', () => {
  it("give each row once, with one timestamp and the cursor's row superseded midway", async () => {
    const profile = server.profile();
    await profile.ingest(
      [1, 2, 3, 4, 5, 6, 7].map((n) => `Locker ${n} holds the cables`),
      { timestamp: '2024-01-01' },
    );
    const all = (await profile.memories()).map(({ id }) => id);
    const first = await profile.ok('GET', 'memories?limit=2');
    await profile.ok('PATCH', `memories/${first.items[1].id}`, { content: 'It is empty now' });
    const rest = await profile.ok('GET', `memories?limit=5&cursor=${first.nextCursor}`);
    expect([...first.items, ...rest.items].map(({ id }) => id)).toEqual(all);
    expect(all).toHaveLength(7);
    expect(rest.nextCursor).toBeNull();
  });

  it('filter memories', async () => {
    for (const query of [
      'type=event',
      'sessionId=spring',
      'metadata.floor=2',
      'metadata.channel=pets&metadata.channel=x',
    ]) {
      expect(await team.memories(query)).toMatchObject([{ subject: 'Ines' }]);
    }
  });

  it('show sessions, counts and a log without gaps', async () => {
    expect(await team.every('sessions', 'limit=1')).toMatchObject([
      { id: 'spring', messages: 1 },
      { id: 'autumn' },
    ]);
    const events = await team.every('events', 'limit=3');
    expect(events.map(({ version }) => version)).toEqual(events.map((_, index) => index + 1));
    expect(events.map(({ type }) => type)).toEqual(
      expect.arrayContaining([
        'conversation.ingested',
        'candidates.proposed',
        'candidates.verified',
        'memory.created',
        'ingestion.completed',
      ]),
    );
    expect((await team.ok('GET', '')).counts).toEqual({
      active: (await team.memories()).length,
      sessions: 2,
      messages: 2,
      memories: 2,
      events: events.length,
    });
  });
});

describe('the entity graph', () => {
  let profile: ProfileApi;
  beforeAll(async () => {
    profile = server.profile();
    for (const content of [
      'My manager is Ines Duarte.',
      'Ines lives in Porto.',
      'Tomas lives in Porto.',
      'Tomas works at Norvik Labs.',
    ])
      await profile.remember(content);
  });
  const relations = async (query: string) =>
    (await profile.ok<Graph>('GET', `graph?${query}`)).relations
      .map(({ subject, relation, object }) => `${subject} ${relation} ${object}`)
      .sort();

  it('has each entity once, under its fullest name, with the memories that name it', async () => {
    const { entities, truncated } = await profile.ok<Graph>('GET', 'graph');
    expect(entities.filter(({ name }) => name.includes('Ines'))).toMatchObject([
      { id: 'ines duarte', kind: 'person', memoryIds: { length: 2 } },
    ]);
    expect(truncated).toBe(false);
    expect(await profile.ok('GET', 'graph?limit=1')).toMatchObject({ truncated: true });
  });

  it('goes as many hops from an entity as are asked for', async () => {
    const near = ['ines duarte lives_in porto', 'user has_manager ines duarte'];
    expect(await relations('entity=INES')).toEqual(near);
    expect(await relations('entity=user')).toEqual(near.slice(1));
    expect(await relations('entity=Ines&hops=2')).toEqual([...near, 'tomas lives_in porto'].sort());
    expect(await relations('entity=Ines&hops=3')).toHaveLength(4);
    expect(await relations('entity=Nobody')).toEqual([]);
    expect((await profile.call('GET', 'graph?hops=9')).status).toBe(400);
  });

  it('drops what is superseded or erased', async () => {
    const { id } = await profile.remember('Tomas moved to Graz.');
    expect(await relations('entity=Porto')).toEqual(['ines lives_in porto']);
    await profile.ok('DELETE', `memories/${id}`);
    expect(await relations('entity=Graz')).toEqual([]);
  });
});
