import { randomUUID } from 'node:crypto';
import { beforeAll, describe, expect, it } from 'vitest';
import {
  call,
  chatSettings,
  embeddingSettings,
  type Server,
  startModel,
  startServer,
  user,
} from '../support/harness.js';
import { rowsOf, type ScriptedModel } from '../support/scripted-model.js';

// Made from parts, so that no scanner takes this file for a leak.
const token = ['gh', 'p_', 'q7Zk2Rv9x'.repeat(4)].join('');
const password = ['plum', '42', 'Tree'].join('');
const card = Array(4).fill('4242').join(' ');

let model: ScriptedModel;
let server: Server;
beforeAll(async () => {
  model = await startModel();
  server = await startServer({
    ...chatSettings(model),
    ...embeddingSettings(model),
    ANNALS_EXTRACTION_GUIDANCE: 'Keep hobbies.',
  });
});

/** The routes of a profile in a new namespace with these settings. */
async function profileUnder(settings: object) {
  const name = randomUUID();
  const namespace = `${server.url}/v1/namespaces/${name}`;
  await call('POST', `${server.url}/v1/namespaces`, { name });
  expect((await call('PATCH', `${namespace}/settings`, settings)).status).toBe(200);
  return (method: string, route: string, body?: unknown) =>
    call(method, `${namespace}/profiles/ada/${route}`, body);
}

describe('the default policy', () => {
  it('lets no secret reach the store, a model or the log, by any route', async () => {
    const profile = server.profile();
    const login = { name: 'login', arguments: JSON.stringify({ password }) };
    const messages = [
      `My password is ${password}`,
      `I paid for the Lisbon trip with ${card}`,
      { role: 'assistant', content: null, tool_calls: [{ function: login }] },
      { role: 'tool', content: `GITHUB_TOKEN=${token}` },
      'My email is ada@example.org',
    ];
    await profile.ingest(messages, { metadata: { note: `use ${token}`, password } });
    expect((await profile.ingest(messages)).messages).toMatchObject({ accepted: 0, duplicates: 5 });
    expect((await profile.memories()).map(({ content }) => content).sort()).toEqual([
      'The user paid for the Lisbon trip with [redacted card]',
      "The user's email is ada@example.org",
    ]);
    const { id } = await profile.remember(`Deploys use ${token} on Fridays`);
    await profile.ok('PATCH', `memories/${id}`, { content: `Deploys use ${token} on Mondays` });

    const everything = JSON.stringify([
      await profile.messages(),
      await profile.memories('status=all'),
      await profile.events(),
      await profile.recall('password, token and card', { answer: true }),
      model.requests,
      server.output,
    ]);
    expect(JSON.stringify(model.requests)).toContain('My password is [redacted credential]');
    for (const secret of [token, password, card]) expect(everything).not.toContain(secret);
  });
});

describe("a namespace's settings", () => {
  it('keep, redact or refuse each kind, and a refusal stores nothing', async () => {
    const ask = await profileUnder({
      policy: { card: 'keep', email: 'redact', credential: 'refuse' },
    });
    const refusal = await ask('POST', 'ingest', { messages: [user('Hello'), user(token)] });
    expect(refusal).toMatchObject({
      status: 422,
      body: { errors: [{ field: 'messages[1].content' }] },
    });
    expect(JSON.stringify(refusal.body)).not.toContain(token);
    expect((await ask('POST', 'remember', { content: token })).status).toBe(422);

    await ask('POST', 'ingest', {
      messages: [user(`Bill ${card} for ada@example.org`)],
      wait: true,
    });
    expect((await ask('GET', 'sessions/default/messages')).body.items).toMatchObject([
      { content: `Bill ${card} for [redacted email]` },
    ]);
  });

  it("add their guidance to the server's, for that namespace alone", async () => {
    const ask = await profileUnder({ guidance: 'Never store health.' });
    const guidance = () =>
      rowsOf(
        model.requests.findLast(({ prompt }) => prompt === 'extract')!,
        'guidance',
      );
    await ask('POST', 'ingest', { messages: [user('I collect stamps')], wait: true });
    expect(guidance()).toEqual(['Keep hobbies.\nNever store health.']);
    await server.profile().ingest(['I collect stamps']);
    expect(guidance()).toEqual(['Keep hobbies.']);
  });
});
