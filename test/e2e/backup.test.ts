import { copyFileSync, existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import {
  annals,
  chatSettings,
  embeddingSettings,
  emptyStore,
  type Environment,
  gate,
  POSTGRES_URL,
  type Server,
  startModel,
  startServer,
  temporaryFolder,
  user,
} from '../support/harness.js';
import { answersOf } from './transfer.fixtures.js';

const folder = temporaryFolder();
const backup = join(folder, 'backup.jsonl');
let server: Server;
let settings: Environment;
let before: unknown;
let pending: { id: string };
let model: Awaited<ReturnType<typeof startModel>>;

// The tests are one story: a backup, more life, a restore in place, a new key, a move.
beforeAll(async () => {
  const held = gate();
  model = await startModel(({ prompt, text }) =>
    prompt !== 'embed' && text.includes('cello') ? held.opened : undefined,
  );
  server = await startServer({
    ...embeddingSettings(model),
    ...chatSettings(model),
    ANNALS_MASTER_KEY: POSTGRES_URL && 'k'.repeat(32),
  });
  ({ settings } = server);
  const ada = server.profile('ada');
  await ada.ingest([
    user('I live in Turin.', { id: 'a', timestamp: '2020-01-01' }),
    user('I keep bees.', { id: 'b' }),
  ]);
  await server.profile('ben').ingest(['I own a narrowboat.'], { sessionId: 'boats' });
  await server.profile('ben').ingest(['I speak Welsh.']);
  await server.profile('cyd').ingest(['I collect stamps.']);
  before = await answersOf(ada);
  pending = await server
    .profile('dov')
    .ingest(['I play the cello.'], { wait: false, gather: false });
  expect(await annals({ ...settings, ANNALS_URL: server.url }, 'backup', backup)).toMatchObject({
    stderr: '',
    stdout: expect.stringContaining('1 namespace, 4 profiles'),
  });
  held.open();
});

it('backs up a running server with nothing readable, and no projection', () => {
  const text = readFileSync(backup, 'utf8');
  for (const word of ['Turin', 'narrowboat']) {
    expect(text).not.toContain(word);
    expect(text).not.toContain(Buffer.from(word).toString('hex'));
  }
  expect(text).toContain('"table":"vault"');
  expect(text).not.toContain('"table":"memories"');
  expect(readdirSync(folder)).toEqual(['backup.jsonl']);
});

it('refuses a backup that no key opens, before it makes a store', async () => {
  const elsewhere = { ANNALS_DATA_DIR: join(folder, 'unmade') };
  expect((await annals(elsewhere, 'restore', backup)).stderr).toContain(
    'master key that is not here',
  );
  expect(existsSync(elsewhere.ANNALS_DATA_DIR)).toBe(false);
});

it('restores in place only when stopped and told to, erases again, and takes up pending work', async () => {
  await server.profile('ada').remember('I drive a tractor.');
  await server.profile('eve').remember('I came later.');
  await server.profile('ben').ok('DELETE', 'sessions/boats');
  await server.profile('cyd').ok('DELETE', '');
  expect((await annals(settings, 'restore', backup, '--replace')).stderr).toMatch(
    /Stop (it|every service)/,
  );
  await server.stop();
  expect((await annals(settings, 'restore', backup)).stderr).toContain('not empty');

  const restored = await annals(settings, 'restore', backup, '--replace');
  expect(restored).toMatchObject({
    code: 0,
    stderr: '',
    stdout: expect.stringContaining('Applied 2 erasures'),
  });
  expect(restored.stdout).toContain('1 pending ingestion');
  server = await server.restart();
  expect(await answersOf(server.profile('ada'))).toEqual(before);
  expect((await server.profile('ben').memories()).map(({ content }) => content)).toEqual([
    expect.stringContaining('Welsh'),
  ]);
  expect(
    (await server.profile('ben').ingest(['I own a narrowboat.'], { sessionId: 'boats' })).messages
      .accepted,
  ).toBe(0);
  for (const name of ['cyd', 'eve'])
    expect((await server.profile(name).ok('GET', '')).id).toBeNull();
  expect(await server.profile('dov').ended(pending)).toMatchObject({
    status: 'done',
    memories: { created: 1 },
  });
});

it('rotates the master key, after which the old one opens nothing', async () => {
  const keyFile = join(settings.ANNALS_DATA_DIR!, 'master.key');
  const old = settings.ANNALS_MASTER_KEY ?? readFileSync(keyFile, 'utf8').trim();
  const fresh = { ANNALS_MASTER_KEY: POSTGRES_URL && 'n'.repeat(32) };
  const both = POSTGRES_URL ? { ...fresh, ANNALS_PREVIOUS_MASTER_KEY: old } : {};
  // On PostgreSQL a server keeps serving meanwhile.
  if (POSTGRES_URL) server = await server.restart(both);
  else await server.stop();
  const rotation = JSON.parse(
    (await annals({ ...settings, ...both }, 'rotate-key', '--json')).stdout,
  );
  expect(rotation.rewrapped).toBe(4);
  if (POSTGRES_URL) expect(await answersOf(server.profile('ada'))).toEqual(before);
  else {
    expect(readFileSync(rotation.retiredTo, 'utf8').trim()).toBe(old);
    rmSync(rotation.retiredTo);
  }

  server = await server.restart({ ...fresh, ANNALS_PREVIOUS_MASTER_KEY: undefined });
  expect(await answersOf(server.profile('ada'))).toEqual(before);
  await server.stop();
  expect((await annals({ ...settings, ANNALS_MASTER_KEY: old }, 'migrate')).stderr).toContain(
    'not the master key',
  );
  settings = { ...server.settings, ANNALS_PREVIOUS_MASTER_KEY: old };
});

it.skipIf(process.env.TEST_SIZE)(
  'moves to a new store and key, warns of no ledger, and takes one afterwards',
  async () => {
    const moved: Environment = { ...(await emptyStore()), ...embeddingSettings(model) };
    const first = await annals(
      { ...moved, ANNALS_PREVIOUS_MASTER_KEY: settings.ANNALS_PREVIOUS_MASTER_KEY },
      'restore',
      backup,
    );
    expect(first).toMatchObject({
      code: 0,
      stderr: expect.stringContaining('no ledger of erasures was found'),
    });

    const ledger = join(folder, 'ledger.jsonl');
    copyFileSync(join(settings.ANNALS_DATA_DIR!, 'erasures.jsonl'), ledger);
    expect((await annals(moved, 'restore', '--ledger-only', '--ledger', ledger)).stdout).toContain(
      'Applied 2 erasures',
    );
    expect(readFileSync(join(moved.ANNALS_DATA_DIR!, 'erasures.jsonl'), 'utf8')).toContain(
      '"scope":"profile"',
    );
    // With no server, and with the old key gone.
    const again = await annals(moved, 'backup', join(folder, 'again.jsonl'), '--json');
    expect(JSON.parse(again.stdout)).toMatchObject({ namespaces: 1, profiles: 3 });
  },
);
