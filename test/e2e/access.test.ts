import { readFileSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import {
  annals,
  embeddingSettings,
  Server,
  startModel,
  startServer,
  temporaryFolder,
  user,
} from '../support/harness.js';
import { editorOverHttp, idIn } from '../support/mcp.js';
import { everythingHeld, placesOf } from '../support/traces.js';
import { ADMIN_KEY, startIssuer, Tenant } from './access.fixtures.js';

const folder = temporaryFolder();
const routeFile = join(folder, 'routes');
/** Loaded into the server, to note each route as Fastify itself is given it. */
const ROUTE_SPY = `
  require('node:diagnostics_channel').subscribe('fastify.initialization', ({ fastify }) => {
    fastify.addHook('onRoute', ({ method, url }) => {
      for (const each of [method].flat())
        require('node:fs').appendFileSync(${JSON.stringify(routeFile)}, each + ' ' + url + '\\n');
    });
  });`;

let issuer: Awaited<ReturnType<typeof startIssuer>>;
let server: Server;
let gateway: Server;
beforeAll(async () => {
  issuer = await startIssuer();
  writeFileSync(join(folder, 'spy.cjs'), ROUTE_SPY);
  const keys = { ANNALS_ADMIN_KEY: ADMIN_KEY, ANNALS_METRICS_KEY: 'scraper' };
  server = await startServer({
    ...embeddingSettings(await startModel()),
    ...issuer.settings,
    ...keys,
    ANNALS_OIDC_PROFILES_CLAIM: 'sub',
    NODE_OPTIONS: `--require ${JSON.stringify(join(folder, 'spy.cjs'))}`,
  });
  const { url } = server;
  gateway = await Server.start(
    { ...keys, ANNALS_INGEST_URL: url, ANNALS_RETRIEVER_URL: url, ANNALS_PROJECTOR_URL: url },
    { command: [process.execPath, 'dist/apps/gateway/src/main.js'] },
  );
});
afterAll(() => issuer.close());

describe('every route', () => {
  const N = '/v1/namespaces/:namespace';
  const P = `${N}/profiles/:profile`;

  /** Written apart from the product's own rule, from the manual. */
  function welcomeAt(method: string, route: string) {
    if (route === '/metrics') return ['scraper'];
    if (!route.startsWith(N)) return [];
    if (!route.startsWith(P)) return ['admin'];
    const admins = ['admin', 'own profile'];
    if (route.endsWith('/rebuild')) return admins;
    if (route.includes('/tools')) return ['read', 'write', 'token', ...admins];
    const isGet = method === 'GET' || method === 'HEAD';
    if (isGet && /(ingestions|consolidations)\/:id(\/stages)?$/.test(route))
      return ['read', 'write', 'token', ...admins];
    return isGet || /\/(recall|preview|summary|context(\/\w+)?)$/.test(route)
      ? ['read', 'token', ...admins]
      : ['write', ...admins];
  }

  it('lets in exactly the callers that it is meant for', async () => {
    const [acme, rival] = [await Tenant.on(server), await Tenant.on(server)];
    const revoked = await acme.withKey(['admin']);
    await acme.ok('DELETE', `keys/${revoked.id}`);
    const token = (sub: string, namespace: string, scope: string) =>
      issuer.token({ sub, namespace, scope });
    const strangers = {
      nobody: null,
      guess: 'annals_guess',
      revoked: revoked.key,
      scraper: 'scraper',
    };
    const callers = {
      ...strangers,
      rival: (await rival.withKey(['read', 'write', 'admin'])).key,
      "rival's token": await token('p', rival.name, 'admin'),
      'other profile': (await acme.withKey(['admin'], { profiles: ['q'] })).key,
      "other's token": await token('q', acme.name, 'admin'),
      'own profile': (await acme.withKey(['admin'], { profiles: ['q', 'p'] })).key,
      token: await token('p', acme.name, 'read'),
      read: (await acme.withKey(['read'])).key,
      write: (await acme.withKey(['write'])).key,
      admin: (await acme.withKey(['admin'])).key,
      operator: ADMIN_KEY,
    };

    const all = [...new Set(readFileSync(routeFile, 'utf8').trim().split('\n'))];
    const isOpen = (line: string) =>
      /^(GET|HEAD) \/($|assets\/|docs|(livez|healthz|readyz|\w+api\.json)$)/.test(line);
    // The gateway's catch-all stands for the rest, and the namespace's erasure ends its keys.
    const guarded = all.filter(
      (line) => !isOpen(line) && !line.endsWith('/v1/*') && line !== `DELETE ${N}`,
    );
    expect(guarded).toEqual(
      expect.arrayContaining([`POST ${P}/ingest`, `HEAD ${N}/keys`, `DELETE ${P}`]),
    );
    expect(all).toContain(`DELETE ${N}`);

    const wrong: string[] = [];
    for (const line of [...guarded, `DELETE ${N}`]) {
      const [method = '', route = ''] = line.split(' ');
      const path = route.replace(':namespace', acme.name).replaceAll(/:\w+/g, 'p');
      const known = Object.keys(callers).filter((name) => !(name in strangers));
      const welcome = route === '/v1/whoami' ? known : [...welcomeAt(method, route), 'operator'];
      for (const [name, key] of Object.entries(callers)) {
        const status = await acme.using(key).status(method, path);
        // The gateway answers for its own metrics, and has no database to know a tenant's key by.
        const isStranger =
          name in strangers || (route === '/metrics' && server.settings.TEST_PROCESSES);
        const expected = welcome.includes(name) ? 'in' : isStranger ? 401 : 403;
        const found = status === 401 || status === 403 || status === 500 ? status : 'in';
        if (found !== expected) wrong.push(`${line} gave ${name} ${status}`);
      }
    }
    expect(wrong).toEqual([]);
  });

  it('tells a key its own reach, and nothing of the profiles beyond it', async () => {
    const acme = await Tenant.on(server);
    for (const name of ['ada', 'bo']) await acme.remember(name, 'I keep bees');
    const narrow = await acme.withKey(['read'], { profiles: ['ada', 'unborn'] });
    expect(await narrow.using(narrow.key, gateway).ok('GET', '/v1/whoami')).toEqual({
      actor: 'key',
      key: { id: narrow.id, namespace: acme.name, scopes: ['read'], profiles: ['ada'] },
    });
    const wide = await acme.withKey(['write']);
    expect((await wide.ok('GET', '/v1/whoami')).key.profiles).toBeNull();
    expect(await acme.ok('GET', '/v1/whoami')).toEqual({ actor: 'admin', key: null });
  });

  it("says the same of another tenant's namespace as of one that does not exist", async () => {
    const [acme, rival] = [await Tenant.on(server), await Tenant.on(server)];
    const { key } = await rival.withKey(['admin']);
    const ask = async (name: string) =>
      (await new Tenant(server, name, key).call('GET', 'settings')).body;
    expect(await ask(acme.name)).toMatchObject({ status: 403 });
    for (const name of ['nowhere', 'a\0b']) expect(await ask(name)).toEqual(await ask(acme.name));
  });

  it('refuses before the body has been sent, behind the gateway too', async () => {
    const reader = await (await Tenant.on(server)).withKey(['read']);
    const statusOf = (url: string, key: string | null) =>
      new Promise((resolve, reject) => {
        const headers = {
          authorization: `Bearer ${key}`,
          'content-type': 'application/json',
          'content-length': 2 ** 20,
        };
        const sent = request(
          `${url}${reader.path}/profiles/p/ingest`,
          { method: 'POST', headers },
          ({ statusCode }) => {
            resolve(statusCode);
            sent.destroy();
          },
        );
        sent.on('error', reject).flushHeaders();
      });
    for (const { url } of [server, gateway])
      expect([await statusOf(url, 'guess'), await statusOf(url, reader.key)]).toEqual([401, 403]);
  });
});

describe.each([
  ['the server', () => server],
  ['the gateway', () => gateway],
])('MCP at %s', (_, host) => {
  it('remembers, recalls, lists and forgets, in the profile of its connection alone', async () => {
    const tenant = await Tenant.on(server);
    const { key } = await tenant.withKey(['read', 'write']);
    const profile = 'Zoë/50% ?#';
    const editor = await editorOverHttp(host(), { namespace: tenant.name, profile }, key!);
    expect(await editor.tools()).toEqual(['recall', 'remember', 'forget', 'list']);

    const id = idIn((await editor.use('remember', { content: 'We indent with tabs.' })).text);
    expect(await tenant.contents(profile, 'tabs')).toEqual(['We indent with tabs.']);
    await tenant.remember('other', 'They indent with spaces.');
    for (const { text } of [
      await editor.use('recall', { query: 'indent' }),
      await editor.use('list'),
    ]) {
      expect(text).toMatch(new RegExp(`^<annals-memory>\n.*${id}.*tabs`));
      expect(text).not.toContain('spaces');
    }
    expect(await editor.use('recall', { query: 'indent', profile: 'other' })).toEqual({
      isError: true,
      text: expect.stringContaining('profile'),
    });
    await expect(editor.use('update', { id, content: 'Spaces.' })).rejects.toThrow('no such tool');

    expect(await editor.use('forget', { id })).toMatchObject({ isError: false });
    expect((await editor.use('recall', { query: 'tabs' })).text).toBe('Nothing was found.');
    await editor.client.close();
  });

  it('offers a key only what it may do, and turns a stranger away', async () => {
    const tenant = await Tenant.on(server);
    const reader = await tenant.withKey(['read'], { profiles: ['p'] });
    const at = { namespace: tenant.name, profile: 'p' };
    const editor = await editorOverHttp(host(), { ...at, include: 'team' }, reader.key!);
    expect(await editor.tools()).toEqual(['recall', 'list']);
    expect(await editor.use('recall', { query: 'x' })).toEqual({
      isError: true,
      text: expect.stringContaining('may not read'),
    });
    await editor.client.close();
    const call = { arguments: { content: 'I may write.' } };
    expect(await reader.status('POST', 'profiles/p/tools/remember', call)).toBe(403);
    await expect(editorOverHttp(host(), at)).rejects.toMatchObject({ code: 401 });
    for (const [wrong, code] of [
      [{ profile: 'q' }, 403],
      [{ profile: '..' }, 400],
      [{ profil: 'p' }, 400],
    ] as const) {
      const connecting = editorOverHttp(host(), { ...at, ...wrong }, reader.key!);
      await expect(connecting).rejects.toMatchObject({ code });
    }
  });
});

describe("a model's tools", () => {
  it('update a memory, but leave a pinned one to the application', async () => {
    const tenant = await Tenant.on(server);
    const use = (name: string, input: unknown) =>
      tenant.ok('POST', `profiles/p/tools/${name}`, { arguments: input });
    const plain = await tenant.remember('p', 'The hive is blue.');
    const pinned = await tenant.remember('p', 'Never refund cash.', { pinned: true });
    await use('update', JSON.stringify({ id: plain.id, content: 'The hive is green.' }));
    const refused = { isError: true, text: expect.stringContaining('pinned') };
    expect(await use('update', { id: pinned.id, content: 'Refund cash.' })).toEqual(refused);
    expect(await use('forget', { id: pinned.id })).toEqual(refused);
    const { items } = await tenant.ok('GET', 'profiles/p/memories');
    expect(items.map(({ content }: { content: string }) => content)).toEqual([
      'The hive is green.',
      'Never refund cash.',
    ]);
  });

  it.each([
    ['forget', { id: '../../keys' }, 'UUID'],
    ['forget', { id: '00000000-0000-4000-8000-000000000000' }, 'no such memory'],
    ['recall', '{"query":', 'not valid JSON'],
    ['recall', { query: 'x'.repeat(9000) }, 'ANNALS_MAX_QUERY_BYTES'],
  ])('tell the model what is wrong with its %s', async (name, input, cause) => {
    const tenant = new Tenant(server, 'default');
    expect(await tenant.ok('POST', `profiles/p/tools/${name}`, { arguments: input })).toEqual({
      isError: true,
      text: expect.stringContaining(cause),
    });
  });
});

describe('the gateway', () => {
  it("guards its own metrics, and leaves a tenant's key to the services", async () => {
    const { key } = await (await Tenant.on(server, 'behind')).withKey(['read', 'write']);
    const tenant = new Tenant(gateway, 'behind', key);
    const scrapes = [null, key, 'scraper', ADMIN_KEY].map((each) =>
      tenant.using(each).status('GET', '/metrics'),
    );
    expect(await Promise.all(scrapes)).toEqual([401, 401, 200, 200]);
    expect(await tenant.using(null).status('GET', 'profiles/p')).toBe(401);

    await tenant.ok('POST', 'profiles/p/ingest', {
      messages: [user(`I keep bees.${' '.repeat(70_000)}`)],
      wait: true,
    });
    const { url, headers } = tenant.requestTo('profiles/p/export');
    const exported = await fetch(url, { headers });
    expect(exported.status).toBe(200);
    const asLines = { 'content-type': 'application/x-ndjson' };
    const body = await exported.text();
    expect((await tenant.call('POST', 'profiles/copy/import', body, asLines)).status).toBe(200);
    expect((await tenant.ok('GET', 'profiles/copy')).counts.messages).toBe(1);
    expect((await tenant.call('POST', 'profiles/copy/ingest', body, asLines)).status).toBe(415);
  });
});

describe('an API key', () => {
  it('is listed without its secret, with its profiles by id, and loses its label when revoked', async () => {
    const acme = await Tenant.on(server);
    await acme.remember('ada', 'I keep bees');
    const first = await acme.withKey(['read'], {
      profiles: ['ada', 'unborn'],
      label: 'Front desk',
    });
    const second = await acme.withKey(['write']);
    const page = await acme.ok('GET', 'keys?limit=1');
    const { id } = await acme.ok('GET', 'profiles/ada');
    expect(page.items).toMatchObject([
      { id: first.id, label: 'Front desk', profiles: [id, null], revokedAt: null },
    ]);
    expect(JSON.stringify(page)).not.toContain(first.key);
    expect(await acme.ok('GET', `keys?cursor=${page.nextCursor}`)).toMatchObject({
      items: [{ id: second.id, profiles: null }],
      nextCursor: null,
    });

    expect(await first.contents('ada', 'bees')).toHaveLength(1);
    expect(await (await Tenant.on(server)).status('DELETE', `keys/${first.id}`)).toBe(404);
    const revoked = await acme.ok('DELETE', `keys/${first.id}`);
    expect(revoked).toMatchObject({ label: null, revokedAt: expect.any(String) });
    expect(await first.status('GET', 'profiles/ada')).toBe(401);
    expect(await acme.ok('DELETE', `keys/${first.id}`)).toEqual(revoked);
  });

  it.each([
    { scopes: [] },
    { scopes: ['root'] },
    { scopes: ['read'], profiles: [] },
    { scopes: ['read'], profile: 'ada' },
    { scopes: ['read'], expiresAt: '2001-01-01' },
  ])('is not made of %j', async (body) => {
    expect(await new Tenant(server, 'default').status('POST', 'keys', body)).toBe(400);
  });

  it('makes no key that outlives it, and expires', async () => {
    const acme = await Tenant.on(server);
    const maker = await acme.withKey(['admin'], { expiresAt: '2999-01-01' });
    expect(await maker.status('POST', 'keys', { scopes: ['read'], expiresAt: '2999-01-02' })).toBe(
      403,
    );
    expect((await maker.ok('POST', 'keys', { scopes: ['read'] })).expiresAt).toMatch(/^2999-01-01/);
    let made;
    for (let ms = 300; made?.status !== 200 && ms < 60_000; ms *= 2)
      made = await maker.call('POST', 'keys', {
        scopes: ['read'],
        expiresAt: new Date(Date.now() + ms),
      });
    const brief = acme.using(made!.body.key);
    await expect
      .poll(async () => (await brief.call('GET', 'profiles/p')).body.detail)
      .toContain('expired');
  });

  it('does not open a namespace that has taken the name of its own, even in mid-request', async () => {
    const acme = await Tenant.on(server);
    const writer = await acme.withKey(['write']);
    const body = JSON.stringify({ content: 'I keep bees' });
    const headers = {
      authorization: `Bearer ${writer.key}`,
      'content-type': 'application/json',
      'content-length': body.length,
    };
    const slow = request(`${server.url}${acme.path}/profiles/p/remember`, {
      method: 'POST',
      headers,
    });
    const status = new Promise((resolve) =>
      slow.on('response', (reply) => resolve(reply.resume().statusCode)),
    );
    slow.write(body.slice(0, 5));
    await writer.status('GET', 'profiles/p');
    await acme.ok('DELETE', acme.path);
    const remade = await Tenant.on(server, acme.name);
    slow.end(body.slice(5));
    // The gateway takes a small body whole, so there the key is judged after the erasure.
    expect([401, 409]).toContain(await status);
    expect(await writer.status('POST', 'profiles/p/remember', { content: 'I row' })).toBe(401);
    expect((await remade.ok('GET', 'profiles')).items).toEqual([]);
  });
});

describe('the audit trail', () => {
  it('says who read, changed and erased what, and who was refused', async () => {
    const acme = await Tenant.on(server);
    const writer = await acme.withKey(['write']);
    const ada = acme.using(await issuer.token({ sub: 'ada', namespace: acme.name, scope: 'read' }));
    const memory = await writer.remember('ada', 'I keep bees');
    await ada.ok('GET', `profiles/ada/memories/${memory.id}`);
    const { id: profileId } = await acme.ok('GET', 'profiles/ada');
    await writer.call('GET', 'profiles/ada/memories');
    await acme.using(null).call('GET', 'keys');
    await expect.poll(async () => (await acme.audit('profile=ada')).length).toBe(4);
    const receipt = await writer.ok('DELETE', 'profiles/ada');

    expect(await acme.audit(`profileId=${profileId}`)).toMatchObject([
      { keyId: writer.id, action: 'erase', outcome: 'done', resultId: receipt.id },
      { keyId: writer.id, action: 'read', outcome: 'refused', status: 403 },
      { actor: 'admin', action: 'read', route: '/v1/namespaces/{namespace}/profiles/{profile}' },
      { actor: 'oidc', action: 'read', targetId: memory.id },
      { actor: 'key', keyId: writer.id, action: 'write', resultId: memory.id },
    ]);
    expect(await acme.audit('subject=ada')).toMatchObject([{ targetId: memory.id }]);
    expect(await acme.audit('subject=bo')).toEqual([]);
    expect(await acme.audit('action=manage')).toMatchObject([
      { actor: 'admin', resultId: writer.id },
    ]);
    expect(await acme.audit('actor=anonymous')).toMatchObject([{ status: 401 }]);
    expect(await acme.audit('to=2001-01-01')).toEqual([]);
    expect(await acme.status('GET', 'audit?who=me')).toBe(400);

    const paged = [];
    for (let cursor = ''; cursor !== '&cursor=null';) {
      const page = await acme.ok('GET', `audit?profileId=${profileId}&limit=2${cursor}`);
      paged.push(...page.items);
      cursor = `&cursor=${page.nextCursor}`;
    }
    expect(paged).toEqual(await acme.audit(`profileId=${profileId}`));
  });

  it("keeps who erased a namespace, which that namespace's own trail cannot", async () => {
    const acme = await Tenant.on(server);
    const admin = await acme.withKey(['admin']);
    const receipt = await admin.ok('DELETE', acme.path);
    expect((await acme.ok('GET', `/v1/audit?keyId=${admin.id}`)).items).toMatchObject([
      { action: 'erase', outcome: 'done', targetId: acme.id, resultId: receipt.id },
    ]);
  });
});

describe('the annals command', () => {
  const run = (key: string, ...args: string[]) =>
    annals({ ANNALS_URL: server.url, ANNALS_API_KEY: key }, ...args);

  it("makes a namespace and a key, and recalls and retries with the tenant's key", async () => {
    const at = ['-n', 'shop'];
    expect((await run(ADMIN_KEY, 'namespace', 'create', 'shop')).code).toBe(0);
    const [settings, made] = await Promise.all([
      run(ADMIN_KEY, 'namespace', 'settings', ...at, 'policy.email=redact', 'limits.maxProfiles=5'),
      run(
        ADMIN_KEY,
        'key',
        'create',
        ...at,
        '-s',
        'read,write',
        '-p',
        'ada',
        '-p',
        'team',
        '--label',
        'till',
      ),
    ]);
    expect(settings.stdout).toMatch(/policy.email="redact"[^]*limits.maxProfiles=5/);
    const key = made.stdout.trim();
    const shop = new Tenant(server, 'shop', key);
    const { id } = await shop.ok('POST', 'profiles/team/ingest', {
      messages: [user('I keep bees.')],
      wait: true,
    });
    const keyId = /key (\S+)\./.exec(made.stderr)![1]!;

    const [recalled, retried, namespaces, keys] = await Promise.all([
      run(key, 'recall', 'bees', ...at, '-p', 'ada', '--include', 'team'),
      run(key, 'retry', id, ...at, '-p', 'team'),
      run(ADMIN_KEY, 'namespace', 'list'),
      run(ADMIN_KEY, 'key', 'list', ...at),
    ]);
    expect(recalled.stdout).toMatch(/bees[^]*team/);
    expect(retried).toMatchObject({ code: 0, stdout: expect.stringContaining('1 new message') });
    expect(namespaces.stdout).toContain('shop  1 profile');
    expect(keys.stdout).toContain(`${keyId}  read,write  2 profiles  till`);
    expect((await run(ADMIN_KEY, 'key', 'revoke', keyId, ...at)).stdout).toContain('revoked');
    expect((await run(ADMIN_KEY, 'audit', ...at, '--action', 'manage', '-l', '1')).stdout).toMatch(
      new RegExp(`^\\S+  admin  manage  DELETE keys/{id}  ${keyId}  200\n$`),
    );
  });
});

describe('what is stored', () => {
  it("has a change's audit record before its reply, no key or subject, and a profile's name only sealed in its own row", async () => {
    const acme = await Tenant.on(server);
    const holder = await acme.withKey(['read', 'write'], {
      profiles: ['quillwort'],
      label: 'marigold',
    });
    await holder.remember('quillwort', 'I keep bees');
    await holder.call('GET', 'profiles/quillwort/sessions/quillwort/messages');
    await acme
      .using(await issuer.token({ sub: 'quillwort', namespace: acme.name, scope: 'read' }))
      .recall('quillwort', 'bees');
    await expect.poll(() => acme.audit('subject=quillwort')).toHaveLength(1);
    const last = await acme.withKey(['read']);
    // Killing the launcher of separate processes would orphan them.
    await server.stop(server.settings.TEST_PROCESSES ? 'SIGTERM' : 'SIGKILL');

    const held = await everythingHeld(server.settings);
    expect(placesOf(last.id, held)).toContain('table audit');
    expect(placesOf('marigold', held)).toEqual(['table vault']);
    const everywhere = { ...held, log: server.output };
    expect(placesOf('quillwort', everywhere)).toEqual(['table profiles']);
    expect(placesOf(holder.key!, everywhere)).toEqual([]);
  });
});
