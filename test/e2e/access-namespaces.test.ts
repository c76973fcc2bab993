import { beforeAll, describe, expect, it } from 'vitest';
import { z } from 'zod';
import { openLog } from '#log';
import { readSettings } from '#settings';
import {
  embeddingSettings,
  gate,
  POSTGRES_URL,
  Server,
  startModel,
  startServer,
  user,
} from '../support/harness.js';
import type { ScriptedModel } from '../support/scripted-model.js';
import { ADMIN_KEY, Tenant } from './access.fixtures.js';

let model: ScriptedModel;
let server: Server;
/** Another process on the same store, where the size allows one. */
let replica: Server;
beforeAll(async () => {
  model = await startModel();
  server = await startServer({
    ...embeddingSettings(model),
    OPENAI_BASE_URL: model.url,
    ANNALS_SYNTHESIS_MODEL: 'scripted',
    ANNALS_ADMIN_KEY: ADMIN_KEY,
    ANNALS_MAX_INCLUDE: '3',
  });
  replica = POSTGRES_URL && !process.env.TEST_SIZE ? await Server.start(server.settings) : server;
});

const said = (...contents: string[]) => ({
  messages: contents.map((each) => user(each)),
  wait: true,
});

describe('a namespace', () => {
  it('is made once, and listed with its profiles and their names', async () => {
    const acme = await Tenant.on(server);
    expect(await acme.status('POST', '/v1/namespaces', { name: acme.name })).toBe(409);
    for (const name of ['', '..', 'a\nb', 'n'.repeat(257)])
      expect(await acme.status('POST', '/v1/namespaces', { name })).toBe(400);
    for (const name of ['ada', 'bo']) await acme.remember(name, 'I keep bees');
    expect((await acme.ok('GET', '/v1/namespaces')).items).toContainEqual({
      id: acme.id,
      name: acme.name,
      counts: { profiles: 2 },
    });
    const first = await acme.ok('GET', 'profiles?limit=1');
    const rest = await acme.ok('GET', `profiles?cursor=${first.nextCursor}`);
    const summaryOf = async (name: string) => {
      const { id, counts } = await acme.ok('GET', `profiles/${name}`);
      return { id, name, counts };
    };
    expect(new Set([...first.items, ...rest.items])).toEqual(
      new Set([await summaryOf('ada'), await summaryOf('bo')]),
    );
    expect(rest.nextCursor).toBeNull();
  });

  it('changes only the settings that are given, also when changes come at once', async () => {
    const acme = await Tenant.on(server);
    const before = await acme.ok('GET', 'settings');
    const patches = [
      { policy: { email: 'redact' } },
      { policy: { card: 'refuse' } },
      { limits: { maxProfiles: 3 }, retentionDays: 9 },
      { limits: { maxMessages: 7 }, guidance: 'Keep orders.' },
    ];
    await Promise.all(patches.map((patch) => acme.ok('PATCH', 'settings', patch)));
    await acme.ok('PATCH', 'settings', { retentionDays: null });
    for (const bad of [
      { policy: { emial: 'keep' } },
      { limits: { maxProfiles: -1 } },
      { consent: null },
      [],
    ])
      expect(await acme.status('PATCH', 'settings', bad)).toBe(400);
    expect(await acme.ok('GET', 'settings')).toEqual({
      ...before,
      policy: { ...before.policy, email: 'redact', card: 'refuse' },
      limits: { ...before.limits, maxProfiles: 3, maxMessages: 7 },
      guidance: 'Keep orders.',
    });
    expect(await new Tenant(server, 'default').ok('GET', 'settings')).toEqual(before);
  });

  it('may not lift its own limits', async () => {
    const acme = await Tenant.on(server);
    const settings = await acme.ok('PATCH', 'settings', { limits: { maxProfiles: 1 } });
    const admin = await acme.withKey(['admin']);
    expect(await admin.status('PATCH', 'settings', { limits: { maxProfiles: null } })).toBe(403);
    const changed = { ...settings, guidance: 'Keep orders.' };
    expect(await admin.ok('PATCH', 'settings', changed)).toEqual(changed);
  });

  it('binds the next request in every process to a setting, a revocation and its erasure', async () => {
    const acme = await Tenant.on(server);
    const holder = await acme.withKey(['read']);
    const [there, heldThere] = [acme.using(ADMIN_KEY, replica), acme.using(holder.key, replica)];
    await acme.remember('ada', 'I keep bees');
    expect(await heldThere.contents('ada', 'bees')).toHaveLength(1);
    await acme.ok('PATCH', 'settings', { consent: 'required' });
    expect(await heldThere.contents('ada', 'bees')).toEqual([]);
    await acme.ok('DELETE', `keys/${holder.id}`);
    expect(await heldThere.status('GET', 'profiles/ada')).toBe(401);
    await acme.ok('DELETE', acme.path);
    expect(await there.status('GET', 'profiles/ada')).toBe(404);
    await (await Tenant.on(server, acme.name)).remember('ada', 'I keep hens');
    expect(await there.contents('ada', 'keep bees hens')).toEqual(['I keep hens']);
  });
});

describe('limits', () => {
  const limited = async (limits: object) => {
    const acme = await Tenant.on(server);
    await acme.ok('PATCH', 'settings', { limits });
    return acme;
  };
  const atOnce = async (
    acme: Tenant,
    count: number,
    send: (tenant: Tenant, index: number) => Promise<number>,
  ) =>
    (
      await Promise.all(
        Array.from({ length: count }, (_, index) =>
          send(acme.using(ADMIN_KEY, index % 2 ? server : replica), index),
        ),
      )
    ).sort();

  it('hold a namespace to its rate of requests across processes, and no other, and never an erasure', async () => {
    const acme = await limited({ requestsPerMinute: 2 });
    expect(await atOnce(acme, 6, (tenant) => tenant.status('GET', 'profiles/ada'))).toEqual([
      200, 200, 429, 429, 429, 429,
    ]);
    const { headers, body } = await acme.call('POST', 'profiles/ada/recall', { query: 'bees' });
    expect(body.detail).toContain('limits.requestsPerMinute');
    expect(Number(headers.get('retry-after'))).toSatisfy(
      (seconds: number) => seconds > 1 && seconds <= 30,
    );
    expect(await new Tenant(server, 'default').status('GET', 'profiles/ada')).toBe(200);
    await acme.ok('PUT', 'profiles/ada/consent', { granted: false });
    await acme.ok('DELETE', 'profiles/ada');
    await acme.ok('PATCH', 'settings', { limits: { requestsPerMinute: 3 } });
    expect(await acme.status('GET', 'profiles/ada')).toBe(200);
  });

  it('count messages, however they are batched', async () => {
    const acme = await limited({ messagesPerMinute: 3 });
    const send = (...contents: string[]) =>
      acme.call('POST', 'profiles/ada/ingest', { ...said(...contents), wait: false });
    expect((await send('One.', 'Two.')).status).toBe(202);
    expect((await send('Three.', 'Four.', 'Five.')).body).toMatchObject({
      status: 429,
      detail: expect.stringContaining('limits.messagesPerMinute'),
    });
    await acme.remember('ada', 'I keep bees');
    expect((await acme.ok('GET', 'profiles/ada')).counts.messages).toBe(3);
  });

  it('give the last place for a profile to one of many, and free it on erasure', async () => {
    const acme = await limited({ maxProfiles: 2 });
    await acme.remember('ada', 'I keep bees');
    const write = (tenant: Tenant, index: number) =>
      tenant.status('POST', `profiles/p${index}/ingest`, said('Hello.'));
    expect(await atOnce(acme, 5, write)).toEqual([200, 429, 429, 429, 429]);
    await acme.remember('ada', 'I play the oboe');
    await acme.ok('DELETE', 'profiles/ada');
    expect(await write(acme, 9)).toBe(200);
  });

  it('promise the room for a message to one write only', async () => {
    const acme = await limited({ maxMessages: 1 });
    const write = (tenant: Tenant, index: number) =>
      tenant.status('POST', `profiles/p${index}/ingest`, said('Hello.'));
    expect(await atOnce(acme, 6, write)).toEqual([200, 429, 429, 429, 429, 429]);
  });

  it('stop at the quota of messages, which an erasure makes room in', async () => {
    const acme = await limited({ maxMessages: 2 });
    await acme.ok('POST', 'profiles/ada/ingest', { ...said('One.', 'Two.'), sessionId: 's' });
    const { status, headers, body } = await acme.call('POST', 'profiles/bo/ingest', said('Three.'));
    expect([status, headers.get('retry-after'), body.detail]).toEqual([
      429,
      '60',
      expect.stringContaining('limits.maxMessages'),
    ]);
    await acme.ok('DELETE', 'profiles/ada/sessions/s');
    await acme.ok('POST', 'profiles/bo/ingest', said('Three.'));
  });
});

describe('a recall', () => {
  let acme: Tenant;
  beforeAll(async () => {
    acme = await Tenant.on(server);
    await acme.remember('ada', 'My own locker is by the gate');
    await acme.remember('team', 'The gate code is 4417');
    await acme.remember('bo', 'The gate squeaks');
  });

  it('merges the profiles that it includes by score, and says where each result is from', async () => {
    const ada = await acme.withKey(['read'], { profiles: ['ada', 'team', 'unborn'] });
    const more = { include: ['team', 'unborn', 'team'], block: true, answer: true };
    model.requests.length = 0;
    const { results, block } = await ada.recall('ada', 'What is the gate code?', more);
    expect(results).toMatchObject([
      { profile: 'team', content: 'The gate code is 4417' },
      { profile: 'ada' },
    ]);
    expect(results[0].score).toBeGreaterThan(results[1].score);
    expect(block).toContain('"profile":"team"');
    const asked = model.requests.map(({ text }) => text);
    expect(asked).toEqual([...new Set(asked)]);
    expect(asked.at(-1)).toMatch(/"profile":"team".*4417/);
    expect(
      await ada.contents('unborn', 'gate code', { include: ['ada', 'team'], limit: 1 }),
    ).toEqual(['The gate code is 4417']);
    await expect.poll(() => acme.audit(`keyId=${ada.id}&profile=team`)).toHaveLength(2);
  });

  it('includes no profile that the key may not read, whether or not it exists, nor too many', async () => {
    const ada = await acme.withKey(['read'], { profiles: ['ada', 'team'] });
    for (const other of ['bo', 'unborn']) {
      const { body } = await ada.call('POST', 'profiles/ada/recall', {
        query: 'gate',
        include: ['team', other],
      });
      expect(body).toMatchObject({ status: 403, errors: [{ field: 'include.1' }] });
    }
    const { body } = await acme.call('POST', 'profiles/ada/recall', {
      query: 'gate',
      include: [...'abcd'],
    });
    expect(body).toMatchObject({
      status: 400,
      detail: expect.stringContaining('ANNALS_MAX_INCLUDE'),
    });
  });

  it('gives nothing of a profile that has withdrawn its consent, included or not', async () => {
    await acme.ok('PUT', 'profiles/bo/consent', { granted: false });
    expect(await acme.contents('bo', 'gate')).toEqual([]);
    expect(await acme.contents('team', 'gate', { include: ['bo'] })).toEqual([
      'The gate code is 4417',
    ]);
  });

  it('shows no model a secret in its query, even one that the policy would refuse', async () => {
    await acme.ok('PATCH', 'settings', { policy: { card: 'refuse' } });
    model.requests.length = 0;
    await acme.recall('team', 'Is the gate code my card 4111 1111 1111 1111?', { answer: true });
    expect(model.requests.map(({ prompt }) => prompt)).toEqual(
      expect.arrayContaining(['embed', 'answer']),
    );
    expect(JSON.stringify(model.requests)).not.toContain('4111');
  });

  it('reads a profile that is erased under it as empty', async () => {
    await acme.remember('doomed', 'The gate is green');
    const [reached, erased] = [gate(), gate()];
    model.embeddingScript = () => (reached.open(), erased.opened);
    const recalling = acme.contents('doomed', 'Which gate is green?', { include: ['team'] });
    await reached.opened;
    model.embeddingScript = undefined;
    await acme.ok('DELETE', 'profiles/doomed');
    erased.open();
    expect(await recalling).toEqual(['The gate code is 4417']);
  });

  it('is only narrowed by a filter, in every profile, and refuses one that is misspelt', async () => {
    const include = ['team'];
    await acme.remember('team', 'The gate opens at nine', { metadata: { site: 'north' } });
    expect(
      await acme.contents('ada', 'gate', { include, filter: { metadata: { site: 'north' } } }),
    ).toEqual(['The gate opens at nine']);
    for (const filter of [
      { types: [] },
      { metadata: { site: [] } },
      { metadata: { profile: 'team' } },
    ])
      expect(await acme.contents('ada', 'gate', { include, filter })).toEqual([]);
    expect(await acme.contents('ada', 'gate', { include: [] })).toHaveLength(1);
    for (const more of [
      { filter: { namespace: 'default' } },
      { include: [''] },
      { includes: include },
    ])
      expect(await acme.status('POST', 'profiles/ada/recall', { query: 'gate', ...more })).toBe(
        400,
      );
  });
});

describe('tenants', () => {
  it('are told apart by exact names, never by a pattern or by joined parts', async () => {
    const pairs = [
      ['a:b', 'c'],
      ['a', 'b:c'],
      ['a/profiles/b', 'c'],
      ['A', 'b:c'],
      ['%', '%'],
      ['_', 'b:c'],
    ] as const;
    const tenants = await Promise.all(pairs.map(([name]) => Tenant.on(server, name)));
    await Promise.all(
      pairs.map(([, profile], index) =>
        tenants[index]!.remember(profile, `The gate code is ${index}`),
      ),
    );
    for (const [index, [, profile]] of pairs.entries()) {
      const holder = await tenants[index]!.withKey(['read'], { profiles: [profile] });
      for (const [other, [name, theirs]] of pairs.entries()) {
        const { body } = await new Tenant(server, name, holder.key).call(
          'POST',
          `profiles/${encodeURIComponent(theirs)}/recall`,
          { query: 'gate code' },
        );
        expect(body).toMatchObject(
          other === index
            ? { results: [{ content: `The gate code is ${index}` }] }
            : { status: 403 },
        );
      }
    }
  });

  it("keep a memory whatever its metadata says, and cannot reach another's by its id", async () => {
    const [acme, rival] = [await Tenant.on(server), await Tenant.on(server)];
    await rival.remember('ada', 'I row');
    const metadata = { namespace: rival.name, namespace_id: rival.id, profile: 'bo' };
    const { id } = await acme.remember('ada', 'I keep bees', { metadata });
    for (const [method, body] of [
      ['GET'],
      ['PATCH', { content: 'I keep wasps' }],
      ['DELETE'],
    ] as const)
      expect(await rival.status(method, `profiles/ada/memories/${id}`, body)).toBe(404);
    await acme.ok('PATCH', `profiles/ada/memories/${id}`, {
      metadata: { ...metadata, profile: 'ada' },
    });
    expect(await rival.contents('ada', 'bees', { include: ['bo'] })).not.toContain('I keep bees');
    expect(await acme.contents('ada', 'bees')).toEqual(['I keep bees']);
  });
});

describe("a shared recall's usage records", () => {
  it("hold each profile's own results and no other's", async () => {
    const acme = await Tenant.on(server);
    const expected = [];
    for (const name of ['ada', 'team']) {
      const { id } = await acme.remember(name, `The gate of ${name} is green`);
      expected.push({ profile_id: (await acme.ok('GET', `profiles/${name}`)).id, results: [id] });
    }
    expect(await acme.contents('ada', 'green gate', { include: ['team'] })).toHaveLength(2);
    await server.stop();

    const log = await openLog(readSettings(server.settings));
    const rows = await log.database
      .shared((sql) =>
        sql.rows(
          z.looseObject({}),
          "select profile_id, data->'results' as results from usage where profile_id in (select id from profiles where namespace_id = $1)",
          [acme.id],
        ),
      )
      .finally(() => log.close());
    expect(new Set(rows)).toEqual(new Set(expected));
  });
});
