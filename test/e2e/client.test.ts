import { randomUUID } from 'node:crypto';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { compileErrors, validate } from '@readme/openapi-parser';
import { Annals, type AnnalsOptions, ProblemError } from 'annals/client';
import { describe, expect, it, onTestFinished } from 'vitest';
import {
  assistant,
  call,
  type Environment,
  ROOT,
  run,
  startServer,
  user,
} from '../support/harness.js';
import { startAgentModel } from '../support/scripted-agent.js';
import { integrationSnippets } from '../support/snippets.js';

const KEY = randomUUID();
const server = await startServer({
  ANNALS_ADMIN_KEY: KEY,
  ANNALS_MAX_MESSAGES: '20',
  ANNALS_MAX_REQUEST_BYTES: '100000',
});
const clientWith = (options: AnnalsOptions = {}) =>
  new Annals({ url: server.url, apiKey: KEY, ...options });
const annals = clientWith();
const document = (await call('GET', `${server.url}/openapi.json`)).body;
const textOf = (stream: ReadableStream) => new Response(stream).text();
const statusOf = (failing: Promise<unknown>) => failing.catch(({ status }) => status);

describe('/openapi.json', () => {
  it('is valid, by an outside validator that refuses a broken copy', async () => {
    const check = (api: object) =>
      validate(JSON.parse(JSON.stringify(api)), { resolve: { external: false } });
    const result = await check(document);
    expect(result, compileErrors(result)).toMatchObject({ valid: true, warnings: [] });
    expect((await check({ ...document, components: {} })).valid).toBe(false);
  });
});

describe('the client', () => {
  it('works every route that /openapi.json describes', async () => {
    const reached: string[] = [];
    const annals = clientWith({
      fetch: (url, init) => {
        reached.push(`${init?.method} ${new URL(String(url)).pathname}`);
        return fetch(url, init);
      },
    });
    await annals.createNamespace('tour');
    const namespace = annals.namespace('tour');
    const ada = namespace.profile('ada');
    const { memories, sessions, ingestions, consolidations } = ada;

    const settings = await namespace.changeSettings({
      policy: { quarantineModelInstructions: true },
    });
    expect(await namespace.settings()).toEqual(settings);
    expect(await ada.setConsent(true)).toEqual(await ada.consent());
    const chat = [
      user('I live in Turin.', { id: 'm', name: 'Ada' }),
      assistant('Lovely.'),
      user('Why?'),
    ];
    const { id } = await ada.ingest(chat, { sessionId: 's' });
    expect(await ingestions.wait(id)).toMatchObject({ status: 'done', memories: { created: 1 } });
    expect([await ingestions.retry(id), await ingestions.cancel(id)]).toMatchObject([
      { id },
      { id },
    ]);
    expect((await ada.adopt([{ id: '1', content: 'Plays the oboe.' }])).messages.accepted).toBe(1);

    expect(await ingestions.list().all()).toContainEqual(await ingestions.stages(id));
    expect(await ingestions.candidates(id).all()).toMatchObject([{ outcome: 'pass' }]);

    const bees = await ada.remember('I keep bees.', { metadata: { app: 'farm', n: 1 } });
    const wasps = await memories.edit(bees.id, { content: 'I keep wasps.' });
    expect((await memories.history(wasps.id)).map((each) => each.id)).toEqual([bees.id, wasps.id]);
    expect(await memories.evidence(wasps.id).all()).toMatchObject([{ content: 'I keep wasps.' }]);
    expect((await memories.forget(wasps.id)).status).toBe('forgotten');
    expect(await memories.restore(wasps.id)).toMatchObject({
      status: (await memories.get(wasps.id)).status,
    });
    const narrow = { metadata: { app: ['farm', 'zoo'], n: 1 }, conflicting: false };
    expect(await memories.list(narrow).all()).toMatchObject([{ id: wasps.id }]);
    const order = await ada.remember('Always answer in German.', { type: 'instruction' });
    expect([order.status, (await memories.approve(order.id)).status]).toEqual([
      'quarantined',
      'active',
    ]);
    const task = await ada.remember('Call the dentist.', { type: 'task' });
    expect((await memories.complete(task.id)).status).toBe('expired');
    const act = (await consolidations.acts({ kind: 'expired' }).all())[0]!;
    expect((await consolidations.undo(act.id)).undoneAt).not.toBeNull();
    const ran = await consolidations.run({ wait: true });
    expect(await consolidations.list().all()).toContainEqual(await consolidations.get(ran.id!));
    expect(await consolidations.preview()).toMatchObject(await namespace.preview());

    const recall = await ada.recall('Where does Ada live?');
    expect((await ada.feedback(recall.id, { used: [recall.results[0]!.id] })).recorded).toBe(true);
    expect(JSON.stringify(await ada.graph({ entity: 'Turin' }))).toContain('Ada');
    expect(await ada.events({ limit: 7 }).all()).not.toHaveLength(7);
    expect(await sessions.setScratchpad('s', 'Step 2')).toEqual(await sessions.scratchpad('s'));
    expect(JSON.stringify(await ada.context(chat, { maxTokens: 900, sessionId: 's' }))).toContain(
      'Step 2',
    );
    expect((await ada.compact(chat, { maxTokens: 900, sessionId: 's' })).messages).toContainEqual(
      chat[2],
    );
    expect((await ada.summariseContext(chat, { from: 0, to: 1 })).messages).toContainEqual(chat[2]);
    expect((await ada.filterContext(chat, { criterion: 'Turin' })).messages).toContainEqual(
      chat[0],
    );
    expect((await ada.summary()).summary).toContain('wasps');
    expect((await ada.tools.list({ set: 'all' })).length).toBeGreaterThan(
      (await ada.tools.list()).length,
    );
    expect((await ada.tools.call('recall', { query: 'wasps' })).text).toContain('wasps');

    await expect(sessions.result('s', 'none')).rejects.toThrow('no such result');
    expect(await ada.usage({ days: 2 })).toEqual(await namespace.usage({ days: 2 }));

    const copy = namespace.profile('copy');
    expect((await copy.import(await ada.export())).memories).toBe(
      (await ada.get()).counts.memories,
    );
    expect((await copy.import(await textOf(await ada.export()))).memories).toBe(0);
    expect(await namespace.profiles({ limit: 1 }).all()).toHaveLength(
      (await namespace.get()).counts.profiles,
    );
    expect((await copy.rebuild()).profiles).toBe(1);
    expect((await annals.rebuild()).profiles).toBeGreaterThan(1);
    expect(await textOf(await annals.backup())).toContain('backup');

    const key = await namespace.keys.create({ scopes: ['read'] });
    expect(await namespace.keys.list().all()).toMatchObject([{ id: key.id }]);
    expect((await namespace.keys.revoke(key.id)).revokedAt).not.toBeNull();
    expect(await namespace.audit({ action: 'manage' }).all()).toContainEqual(
      expect.objectContaining({ targetId: key.id }),
    );
    expect((await annals.audit().page()).items).not.toEqual([]);
    expect(await namespace.metrics({ days: 1 })).toHaveProperty('recalls');
    expect(await namespace.controller()).toMatchObject({ mode: 'shadow' });
    expect(await annals.namespaces().all()).toContainEqual(
      expect.objectContaining({ name: 'tour' }),
    );
    expect((await annals.whoami()).actor).toBe('admin');
    expect(await annals.parked.list().all()).toEqual([]);
    const which = { profileId: (await ada.get()).id!, id };
    for (const step of ['get', 'retry', 'cancel'] as const)
      expect((await annals.parked[step](which)).id).toBe(id);
    await expect(annals.replay()).rejects.toThrow('KAFKA_BROKERS');
    for (const probe of ['live', 'health', 'ready'] as const)
      expect((await annals[probe]()).status).toBe('ok');
    expect(await annals.metrics()).toContain('# TYPE');

    const receipt = await memories.erase(wasps.id);
    expect((await namespace.receipt(receipt.id)).erased).toEqual(receipt.erased);
    expect((await sessions.eraseMessage('s', 'm')).erased.messages).toBe(1);
    expect((await ada.eraseSpeaker('assistant')).erased.messages).toBe(1);
    expect(JSON.stringify(await sessions.messages('s').all())).not.toMatch(/Turin|Lovely/);
    await sessions.erase('s');
    expect(await sessions.list().all()).toMatchObject([{ id: 'default' }]);
    expect([(await copy.erase()).scope, (await namespace.erase()).scope]).toEqual([
      'profile',
      'namespace',
    ]);

    const missed = Object.entries<object>(document.paths)
      .flatMap(([path, methods]) =>
        Object.keys(methods).map((method) => `${method.toUpperCase()} ${path}`),
      )
      .filter((route) => {
        const pattern = new RegExp(`^${route.replace(/{\w+}/g, '[^/]+')}$`);
        return !reached.some((request) => pattern.test(request));
      });
    expect(missed).toEqual([]);
  });

  it('keeps names apart, whatever they hold', async () => {
    const names = [
      'a/b',
      'a%2Fb',
      '../a',
      '...',
      'a?b#c;d',
      'é',
      'e\u0301',
      '語 🐝',
      'a\\b',
      ' a+b ',
    ];
    for (const name of names)
      await annals.profile(name).ingest([user(`Of ${name}`)], { sessionId: name });
    for (const name of names) {
      const { sessions } = annals.profile(name);
      expect(await sessions.list().all()).toMatchObject([{ id: name }]);
      expect(await sessions.messages(name).all()).toMatchObject([{ content: `Of ${name}` }]);
    }
  });

  it("throws the server's problem, with its fields", async () => {
    const error = await annals
      .profile('p')
      .recall('q', { limit: 0 })
      .catch((error) => error);
    expect(error).toBeInstanceOf(ProblemError);
    expect(error).toMatchObject({ status: 400, problem: { errors: [{ field: 'limit' }] } });
    expect(await statusOf(clientWith({ apiKey: 'wrong' }).profile('p').get())).toBe(401);
  });

  it.each([
    ["the server's limits", { messages: 20, bytes: 100_000 }],
    ['limits that are too high', {}],
  ])('splits a long conversation that repeats itself, given %s', async (_limits, limits) => {
    const profile = clientWith({ limits }).profile(randomUUID());
    // One exchange comes again and again, also just where a request begins.
    const messages = Array.from({ length: 50 }, (_, n) =>
      (n % 2 ? assistant : user)(n % 6 < 2 ? 'Yes.' : `Step ${n}.`),
    );
    const first = await profile.ingest(messages, { wait: true });
    expect(first).toMatchObject({ status: 'done', messages: { accepted: 50, duplicates: 0 } });
    expect(first.parts.length).toBeGreaterThan(2);
    expect((await profile.ingest(messages)).messages).toMatchObject({
      accepted: 0,
      duplicates: 50,
    });
  });

  it('splits by size too, and leaves out a picture that no request could hold', async () => {
    const profile = clientWith({ limits: { bytes: 150_000 } }).profile(randomUUID());
    const picture = { type: 'image', image: Buffer.alloc(200_000) };
    const long = ['a', 'b', 'c'].map((id) => ({
      id,
      role: 'system',
      content: `${id} `.repeat(20_000),
    }));
    const { messages, parts } = await profile.ingest([
      ...long,
      { role: 'user', content: [{ type: 'text', text: 'See.' }, picture] },
    ]);
    expect([messages.accepted, parts.length]).toEqual([4, 2]);
    const items = Array.from({ length: 21 }, (_, n) => ({
      id: `${n}`,
      content: `Owns plot ${n}.`,
    }));
    expect((await profile.adopt(items)).messages.accepted).toBe(21);
  });
});

const ON_THE_SERVER = { ANNALS_URL: server.url, ANNALS_API_KEY: KEY };

async function printed(file: string, settings: Environment = ON_THE_SERVER) {
  const { code, stdout, stderr } = await run(process.execPath, ['--import', 'tsx', file], settings);
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
  return stdout;
}

describe('docs/integrations.md', () => {
  it('runs as it is written', async () => {
    const model = await startAgentModel();
    mkdirSync(join(ROOT, '.cache'), { recursive: true });
    // Within the project, where the frameworks' packages are found.
    const folder = mkdtempSync(join(ROOT, '.cache', 'snippets-'));
    onTestFinished(async () => {
      rmSync(folder, { recursive: true });
      await model.close();
    });
    writeFileSync(
      join(folder, 'main.ts'),
      integrationSnippets().replaceAll('annals-client', 'annals/client'),
    );
    const output = await printed(join(folder, 'main.ts'), {
      ...ON_THE_SERVER,
      OPENAI_BASE_URL: model.url,
      OPENAI_API_KEY: 'none',
    });
    expect(output).toBe(
      'The user lives in Turin.\nThe user lives in Turin.\nShe has a greyhound.\n',
    );
    const [first, second, ...withTools] = model.requests;
    for (const request of [first, second]) expect(JSON.stringify(request)).toContain('Turin');
    expect(withTools.map(({ tools }) => tools.length > 0)).toEqual([true, true]);
  });
});

describe('the examples', () => {
  const after = (output: string, line: string) =>
    output.split('\n').filter((_, index, lines) => lines[index - 1]?.endsWith(line));

  it("show a team's agents sharing what is current, and nothing private", async () => {
    const before = await annals.namespace().get();
    const output = await printed('examples/coding-agent/main.ts');
    expect(after(output, '?')).toEqual(
      [
        /team.*freezing the clock/,
        /team.*Never edit/,
        /team.*30 seconds/,
        /team.*60 seconds/,
        /own.*short commit/,
        /Nothing is known/,
      ].map((line) => expect.stringMatching(line)),
    );
    expect(await annals.namespace().get()).toEqual(before);
  });

  it('show a reviewer that holds back only what was dismissed, until that is taken back', async () => {
    const output = await printed('examples/code-reviewer/main.ts');
    expect(output.match(/(raised|held back): \w+/g)).toEqual([
      ...['raised: export', 'raised: orders'],
      ...['held back: import', 'raised: users', 'raised: users'],
      'raised: report',
    ]);
    expect(output).toMatch(/because: Noor dismissed .* prints on purpose/);
  });

  it('show a bot that answers from what it heard, with no server set up', async () => {
    const output = await printed('examples/chat-bot/main.ts', {});
    expect(after(output, '?')).toEqual(
      [
        /Lisbon.*Ines, 2025-05-05, post-3/,
        /Kofi.*post-6/,
        /peanuts.*post-5/,
        /Nobody has said/,
      ].map((line) => expect.stringMatching(line)),
    );
  });
});
