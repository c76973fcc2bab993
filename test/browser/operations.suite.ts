import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, beforeEach, expect, it } from 'vitest';
import { ADMIN_KEY, Tenant } from '../e2e/access.fixtures.js';
import {
  chatSettings,
  embeddingSettings,
  gate,
  Server,
  startModel,
  startServer,
  user,
} from '../support/harness.js';
import { linesOf, proposal, type ScriptedModel } from '../support/scripted-model.js';
import { launchChromium } from './chromium.js';
import { at, openTab } from './tab.js';

let browser: Browser;
let model: ScriptedModel;
let server: Server;
/** The browser goes through it, as it would on a cluster. */
let gateway: Server;
beforeAll(async () => {
  model = await startModel();
  const keys = { ANNALS_ADMIN_KEY: ADMIN_KEY };
  const limits = { ANNALS_MAX_MESSAGES: '6' };
  [browser, server] = await Promise.all([
    launchChromium(),
    startServer({ ...chatSettings(model), ...embeddingSettings(model), ...keys, ...limits }),
  ]);
  const { url } = server;
  gateway = await Server.start(
    { ...keys, ANNALS_INGEST_URL: url, ANNALS_RETRIEVER_URL: url, ANNALS_PROJECTOR_URL: url },
    { command: [process.execPath, 'dist/apps/gateway/src/main.js'] },
  );
});
beforeEach(() => {
  model.script = undefined;
});
afterAll(() => browser?.close());

async function signedIn(tenant: Tenant, page: string) {
  const tab = await openTab(
    browser,
    gateway,
    at(page, { name: 'ada' }, { namespace: tenant.name }),
  );
  await tab.signIn(tenant.key!);
  return tab;
}

it('serves its page to anybody, in either size, under a policy that allows only its own files', async () => {
  for (const { url } of [server, gateway]) {
    const page = await fetch(url);
    expect(page.headers.get('content-security-policy')).toMatch(
      /^default-src 'none'; script-src 'self';/,
    );
    expect(page.headers.get('cache-control')).toContain('max-age=0');
    const script = await fetch(new URL(/src="(.+?)"/.exec(await page.text())![1]!, url));
    expect(script.headers.get('cache-control')).toContain('immutable');
    await script.arrayBuffer();
    expect((await fetch(`${url}/assets/absent.js`)).status).toBe(404);
  }
});

it('asks for a key, says when one is wrong, and asks again when it is revoked', async () => {
  const acme = await Tenant.on(server);
  await acme.remember('ada', 'I keep bees');
  const admin = await acme.withKey(['admin']);
  const tab = await openTab(browser, gateway);
  await tab.signIn('annals_guess');
  await tab.sees('That key is not valid.');
  await tab.isAccessible();
  await tab.signIn(admin.key!);
  await tab.link('ada').click();
  await tab.lists('I keep bees');

  await acme.ok('DELETE', `keys/${admin.id}`);
  await tab.link('Graph').click();
  await tab.sees('This key has been revoked.');
  await tab.signIn(ADMIN_KEY);
  await tab.button('Sign out').click();
  await tab.sees('Enter your key');
  expect(await tab.page.evaluate('sessionStorage.length')).toBe(0);
});

it('offers a narrow key what it may do, and says why not where it may not', async () => {
  const acme = await Tenant.on(server);
  for (const name of ['ada', 'bo']) await acme.remember(name, `I am called ${name}`);
  const tab = await openTab(browser, gateway);
  await tab.signIn((await acme.withKey(['read'], { profiles: ['ada'] })).key!);
  await tab.link('ada').waitFor();
  expect(await tab.link('bo').count()).toBe(0);
  await tab.field('Open a profile by name').fill('bo');
  await tab.button('Open').click();
  await tab.sees('This key is not for this profile.');
  await tab.page.goBack();
  await tab.link('ada').click();
  await tab.lists('I am called ada');
  expect(await tab.page.getByRole('button', { name: /Edit|Forget|Erase|Add a/ }).count()).toBe(0);
  await tab.link('Activity').click();
  await tab.sees('it needs the admin key');
  await tab.sees('Stored 1');

  await tab.button('Sign out').click();
  await tab.signIn((await acme.withKey(['write'])).key!);
  await tab.link('Ingest').click();
  await tab.drop({ 'chat.txt': 'Ada: I row.\nBo: So do I.' });
  await tab.sees('Done', tab.section('Progress').getByRole('status'));
  expect(await tab.page.getByRole('alert').count()).toBe(0);
});

it('shows a dropped file pass through the stages, with what was rejected and why', async () => {
  const acme = await Tenant.on(server);
  const held = gate();
  model.script = (request) => {
    if (request.prompt !== 'extract') return request.prompt === 'verify' ? held.opened : undefined;
    const [line] = linesOf(request);
    return {
      json: {
        candidates: [proposal(line!), proposal(line!, { content: 'The user owns 3 yachts' })],
      },
    };
  };
  const tab = await signedIn(acme, '/ingest');
  await tab.drop({ 'chat.json': JSON.stringify([user('I collect stamps')]) });
  await tab.sees('2 candidates to go', tab.row('Verify'));
  await tab.row('Classify').getByRole('img', { name: 'Waiting' }).waitFor();
  held.open();
  await tab.sees('1 rejected', tab.row('Verify'));
  await tab.sees('1 new', tab.row('Classify'));
  const [{ id }] = (await acme.ok('GET', 'profiles/ada/ingestions')).items;
  const [{ reason }] = (
    await acme.ok('GET', `profiles/ada/ingestions/${id}/candidates?outcome=drop`)
  ).items;
  await tab.sees(reason, tab.row('The user owns 3 yachts'));
  await tab.isAccessible();
  await tab.page.getByRole('radio', { name: 'Corrected' }).check();
  await tab.sees('became The user collects stamps', tab.row('I collect stamps'));
});

it('reads what the command reads, splits it to the limits, and names the fault in a broken file', async () => {
  const acme = await Tenant.on(server);
  const tab = await signedIn(acme, '/ingest');
  const turns = ['a', 'yes', 'b', 'yes', 'c', 'yes', 'd', 'yes', 'e'];
  const files = {
    'table.csv': 'time,speaker,text\n03/04/2024 09:30,Ines,"I keep bees,\nand hens"',
    'long.jsonl': turns.map((text) => JSON.stringify(user(text))).join('\n'),
    'terminal.txt': '\u001B[1mUser:\u001B[0m I row\nAssistant: Good.',
    'broken.csv': 'speaker,text\nInes,Fine\nBo,"never closed',
  };
  const stored = async (session: string) =>
    (await acme.ok('GET', `profiles/ada/sessions/${session}/messages`)).items;
  await tab.drop(files);
  await tab.sees(/broken.csv: line 3 opens a quotation mark/);
  await tab.sees(/table.csv: .*--dates/);
  await tab.sees('11 messages', tab.row('Store'));
  expect(await tab.row('Store').textContent()).not.toContain('already known');

  await tab.page.getByText('What a file cannot say of itself').click();
  await tab.field('--dates').selectOption('dmy');
  await tab.field('Drop files here').setInputFiles(
    Object.entries(files).map(([name, text]) => ({
      name,
      mimeType: 'text/plain',
      buffer: Buffer.from(text),
    })),
  );
  await tab.sees('11 already known', tab.row('Store'));
  await tab.sees('Done', tab.section('Progress').getByRole('status'));
  expect(await stored('table.csv')).toMatchObject([
    {
      name: 'Ines',
      content: 'I keep bees,\nand hens',
      timestamp: expect.stringMatching(/^2024-04-03/),
    },
  ]);
  expect(await stored('long.jsonl')).toMatchObject(turns.map((content) => ({ content })));
  expect(await stored('terminal.txt')).toMatchObject([
    { role: 'user', content: 'I row' },
    { role: 'assistant' },
  ]);
  expect(await stored('broken.csv')).toEqual([]);
});

it('shows parked work with its cause, retries it, and charts the use and its cost', async () => {
  const acme = await Tenant.on(server);
  model.script = () => ({ status: 400, error: 'The model is sulking' });
  for (const sessionId of ['one', 'two'])
    await acme.ok('POST', 'profiles/ada/ingest', {
      sessionId,
      messages: [user(`I own ${sessionId} oboe`)],
      wait: true,
    });
  model.script = undefined;
  const tab = await signedIn(acme, '/ingest');
  await tab.section('Ingestions').getByRole('link').first().click();
  await tab.sees('The model is sulking');
  await tab.button('Retry').click();
  await tab.sees('Done', tab.section('Progress').getByRole('status'));

  await tab.link('Activity').click();
  await tab.sees('The model is sulking', tab.section('Parked work'));
  await tab.sees('Failed pieces of work1', tab.section('Backlog'));
  await tab.isAccessible();
  await tab.button('Retry').click();
  await tab.sees('Nothing is parked.');
  await expect.poll(async () => (await acme.ok('GET', 'profiles/ada')).counts.memories).toBe(2);

  await tab.page.reload();
  await tab.sees('Made 2');
  await tab.field('Price of a million input tokens').fill('1000000');
  const { days } = await acme.ok('GET', 'profiles/ada/usage');
  const tokens = days.reduce(
    (sum: number, { writing }: (typeof days)[number]) => sum + writing.inputTokens,
    0,
  );
  await tab.sees(`Writing ${tokens}.00`, tab.page.getByRole('figure').filter({ hasText: 'Cost' }));
});

it('says so when the server does not answer, and recovers when it does', async () => {
  const acme = await Tenant.on(server);
  await acme.remember('ada', 'I keep bees');
  const tab = await signedIn(acme, '/quarantine');
  await tab.sees('Nothing awaits approval');
  await tab.page.context().setOffline(true);
  await tab.link('Memories').click();
  await tab.sees('Annals does not answer.');
  await tab.page.context().setOffline(false);
  await tab.button('Try again').click();
  await tab.lists('I keep bees');
});
