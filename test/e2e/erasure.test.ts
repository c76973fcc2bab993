import { beforeAll, describe, expect, it } from 'vitest';
import type { Receipt } from '#contracts';
import {
  annals,
  assistant,
  call,
  embeddingSettings,
  type ProfileApi,
  type Server,
  startModel,
  startServer,
  user,
} from '../support/harness.js';

let server: Server;

beforeAll(async () => {
  server = await startServer({
    ...embeddingSettings(await startModel()),
    ANNALS_RETENTION_SWEEP_SECONDS: '1',
  });
});

const erase = (profile: ProfileApi, route: string) => profile.ok<Receipt>('DELETE', route);
const contents = async (profile: ProfileApi, query = 'status=all') =>
  (await profile.memories(query)).map(({ content }) => content).sort();
const said = async (profile: ProfileApi, session?: string) =>
  (await profile.messages(session)).map(({ content }) => content);

describe('erasing a memory', () => {
  it('takes its older versions and their messages whole, and lists what else was lost', async () => {
    const profile = server.profile();
    await profile.ingest([
      'I live in Turin. I keep bees.',
      'I play the oboe.',
      'I moved to Basel.',
    ]);
    const ids = Object.fromEntries(
      (await profile.memories('status=all')).map(({ id, content }) => [
        /Turin|bees|oboe|Basel/.exec(content)![0],
        id,
      ]),
    );
    const receipt = await erase(profile, `memories/${ids.Basel}`);
    expect(receipt).toMatchObject({
      scope: 'memory',
      erased: { messages: 2, memories: 3, sessions: 0 },
      pending: [],
    });
    expect(receipt.lost.sort()).toEqual([ids.Turin, ids.bees, ids.Basel].sort());
    expect(await said(profile)).toEqual(['I play the oboe.']);
    expect(await profile.current('Turin Basel bees oboe')).toEqual([
      expect.stringContaining('oboe'),
    ]);
    expect((await profile.ok('GET', '')).counts).toMatchObject({ messages: 1, memories: 1 });
    for (const method of ['GET', 'DELETE'])
      expect((await profile.call(method, `memories/${ids.Basel}`)).status).toBe(404);
    expect(
      (await call('GET', `${server.url}/v1/namespaces/default/erasures/${receipt.id}`)).body,
    ).toMatchObject({ id: receipt.id, erased: receipt.erased });
  });

  it('leaves the versions that came after it', async () => {
    const profile = server.profile();
    const { id } = await profile.remember('I live in Turin.');
    await profile.remember('I live in Basel.');
    await erase(profile, `memories/${id}`);
    expect(await contents(profile)).toEqual(['I live in Basel.']);
  });
});

describe('erasing messages', () => {
  it('lets a fact live on from its other evidence, and touches no other profile', async () => {
    const [profile, other] = [server.profile(), server.profile()];
    for (const sessionId of ['first', 'second'])
      await profile.ingest(['I like rye bread.'], { sessionId });
    await other.ingest(['I like rye bread.'], { sessionId: 'first' });
    const [{ id } = { id: '' }] = await profile.memories();
    expect(await erase(profile, 'sessions/first')).toMatchObject({
      erased: { sessions: 1, memories: 0 },
      kept: [{ formerId: id }],
    });
    expect((await profile.recall('rye bread')).results).toMatchObject([
      { kind: 'memory', sources: [{ sessionId: 'second' }] },
    ]);
    expect(await profile.ok('GET', `memories/${id}`)).toMatchObject({
      sources: [{ sessionId: 'second' }],
    });
    expect(await profile.every('sessions')).toMatchObject([{ id: 'second' }]);
    await erase(profile, '');
    expect(await other.current('rye bread')).toHaveLength(1);
  });

  it("takes a message's revisions, and an edit that kept its words", async () => {
    const profile = server.profile();
    await profile.ingest([user('I keep wasps.', { id: '1' })]);
    await profile.ingest([user('I keep bees.', { id: '1' }), user('Hello', { id: '2' })]);
    const bees = (await profile.memories()).find(({ content }) => content.includes('bees'))!;
    await profile.ok('PATCH', `memories/${bees.id}`, { pinned: true, sessionId: 'elsewhere' });
    await erase(profile, 'sessions/default/messages/1');
    expect([
      await contents(profile),
      await said(profile),
      await said(profile, 'elsewhere'),
    ]).toEqual([[], ['Hello'], []]);
    expect((await profile.call('DELETE', 'sessions/default/messages/1')).status).toBe(404);
  });

  it("takes a speaker's words, and a name that another's memory took from them", async () => {
    const profile = server.profile();
    await profile.ingest([
      user('I play the oboe.', { name: 'Ines' }),
      user('Have you met my sister Quillwort?', { name: 'Tomas' }),
      user('She lives in Basel.', { name: 'Ines' }),
      user('I keep bees.', { name: 'Tomas' }),
    ]);
    await erase(profile, 'speakers/Tomas');
    expect(await said(profile)).toEqual(['I play the oboe.', 'She lives in Basel.']);
    expect(
      JSON.stringify([await profile.memories('status=all'), await profile.events()]),
    ).not.toMatch(/Quillwort|Tomas|bees/);
    expect(await profile.current('oboe', { filter: { types: ['fact'] } })).toEqual([
      expect.stringContaining('oboe'),
    ]);
  });

  it('keeps them out of a history that is sent again, and takes what is new in it', async () => {
    const profile = server.profile();
    const history = [user('Hello'), assistant('Hi'), user('I keep bees.'), assistant('How many?')];
    await profile.ingest(history);
    await erase(profile, `memories/${(await profile.memories())[0]!.id}`);
    for (const sent of [
      history,
      [history[2]],
      [...history, user('Two')],
      [...history, user('Two'), assistant('Good')],
    ])
      await profile.ingest(sent);
    const expected = ['Hello', 'Hi', 'How many?', 'Two', 'Good'];
    expect(await said(profile)).toEqual(expected);
    await profile.ok('POST', 'rebuild');
    await profile.ingest([...history, user('Two'), assistant('Good')]);
    expect([await said(profile), await profile.every('sessions')]).toMatchObject([
      expected,
      [{ messages: 5 }],
    ]);
    expect(await profile.ingest([user('I keep bees.')], { sessionId: 'later' })).toMatchObject({
      memories: { created: 1 },
    });
  });

  it('goes past any page, and gives a receipt for nothing too', async () => {
    const profile = server.profile();
    await profile.ingest(Array.from({ length: 1001 }, (_, n) => assistant(`${n}`)));
    expect((await erase(profile, 'speakers/assistant')).erased).toMatchObject({
      messages: 1001,
      sessions: 1,
    });
    expect((await profile.recall('1000')).results).toEqual([]);
    expect((await erase(profile, 'speakers/assistant')).erased).toMatchObject({ messages: 0 });
  });
});

describe('erasing a profile', () => {
  it('lets a later request start afresh, under another id', async () => {
    const profile = server.profile();
    await profile.ingest([user('I keep bees.', { id: '1' })]);
    const { id } = await profile.ok('GET', '');
    const { stdout } = await annals({ ANNALS_URL: server.url }, 'erase', 'profile', profile.name);
    expect(stdout).toMatch(/^Erased 1 profile, 1 session, 1 message, 1 memory. Receipt \S+\n$/);
    expect([await profile.ok('GET', ''), await profile.current('bees')]).toMatchObject([
      { id: null },
      [],
    ]);
    expect(await profile.ingest([user('I keep bees.', { id: '1' })])).toMatchObject({
      memories: { created: 1 },
    });
    expect((await profile.ok('GET', '')).id).not.toBe(id);
  });
});

describe("a namespace's settings", () => {
  async function profileUnder(settings: object) {
    const name = crypto.randomUUID();
    await call('POST', `${server.url}/v1/namespaces`, { name });
    await call('PATCH', `${server.url}/v1/namespaces/${name}/settings`, settings);
    return (method: string, route: string, body?: object) =>
      call(method, `${server.url}/v1/namespaces/${name}/profiles/p${route}`, body);
  }

  it('erase what is past retention, and nothing else', async () => {
    const profile = await profileUnder({ retentionDays: 30 });
    const daysAgo = (days: number) => ({
      timestamp: new Date(Date.now() - days * 86_400_000).toISOString(),
    });
    await profile('POST', '/ingest', {
      messages: [user('I keep bees.', daysAgo(31)), user('I play the oboe.', daysAgo(29))],
      wait: true,
    });
    await expect
      .poll(async () => (await profile('GET', '/sessions/default/messages')).body.items)
      .toMatchObject([{ content: 'I play the oboe.' }]);
    expect((await profile('GET', '/memories')).body.items).toHaveLength(1);
  });

  it('may ask for consent, without which nothing is stored or recalled', async () => {
    const profile = await profileUnder({ consent: 'required' });
    const remember = async () =>
      (await profile('POST', '/remember', { content: 'I keep bees.' })).status;
    const recalled = async () =>
      (await profile('POST', '/recall', { query: 'bees' })).body.results.length;
    expect([await remember(), (await profile('GET', '')).body.id]).toEqual([403, null]);
    await profile('PUT', '/consent', { granted: true });
    expect([await remember(), await recalled()]).toEqual([200, 1]);
    await profile('PUT', '/consent', { granted: false });
    await profile('POST', '/rebuild');
    expect([await remember(), await recalled(), (await profile('GET', '/consent')).body]).toEqual([
      403,
      0,
      { granted: false },
    ]);
    expect((await profile('GET', '/memories')).body.items).toHaveLength(1);
  });
});
