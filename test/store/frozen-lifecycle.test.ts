import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { exportOf, importInto } from '../e2e/transfer.fixtures.js';
import {
  annals,
  call,
  embeddingSettings,
  emptyStore,
  type Environment,
  type ProfileApi,
  Server,
  startModel,
  user,
} from '../support/harness.js';

// These files are what a release wrote, with every event of the lifecycle. They are never made again.
const pathOf = (name: string) =>
  fileURLToPath(new URL(`frozen-lifecycle/format-1.${name}`, import.meta.url));
const MASTER_KEY = 'the master key of the frozen backup';

async function newStore(more: Environment) {
  const model = Object.assign(await startModel(), { embeddingWidth: 64 });
  return { ...(await emptyStore()), ...embeddingSettings(model), ...more };
}

async function heldBy(profile: ProfileApi) {
  const memories = (await profile.memories('status=all')).map((memory) => ({
    ...memory,
    strength: undefined,
  }));
  return JSON.parse(JSON.stringify({ memories, acts: await profile.every('acts') }));
}

async function lookAfter(profile: ProfileApi) {
  const on = (day: string) => ({ timestamp: `${day}T18:00:00Z` });
  const consolidate = () => profile.ok('POST', 'consolidate', { wait: true });
  for (const day of ['2024-04-02', '2024-04-09', '2024-04-16'])
    await profile.ingest([user('I went swimming today.', on(day))], { sessionId: day });
  await profile.remember('Visited the Lisbon aquarium', { type: 'event', ...on('2020-05-02') });
  await profile.remember('Renew the parking permit', { type: 'task', ...on('2024-03-01') });
  await profile.remember('I live in Turin', on('2024-01-01'));
  await profile.remember('I live in Basel', { topicKey: 'address', ...on('2024-06-01') });
  await profile.remember('Ana is a fan of jazz', { topicKey: 'music' });
  for (const content of [
    'Ana is a fan of jazz',
    'My sister is called Marta',
    'Marta works at Acme',
  ])
    await profile.remember(content);
  const [oboe, bees] = [
    await profile.remember('I play the oboe'),
    await profile.remember('I keep bees'),
  ];
  for (const route of [`${oboe.id}/forget`, `${bees.id}/forget`, `${bees.id}/restore`])
    await profile.ok('POST', `memories/${route}`);
  const { id: recallId, results } = await profile.recall('bees', { sessionId: '2024-04-02' });
  await profile.ok('POST', 'feedback', { recallId, used: [results[0]!.id], outcome: 'partial' });
  await expect
    .poll(async () => (await consolidate(), await profile.events('memories.served')))
    .not.toEqual([]);
  await profile.ok('POST', `acts/${(await profile.every('acts', 'kind=expired'))[0].id}/undo`);
  await consolidate();
}

it.runIf(process.env.FREEZE && !existsSync(pathOf('export.jsonl')))('freezes them', async () => {
  const server = await Server.start(await newStore({ ANNALS_MASTER_KEY: MASTER_KEY }));
  const lifecycle = { automatic: false, graceDays: 0, archiveRemembered: true };
  await call('PATCH', `${server.url}/v1/namespaces/default/settings`, { lifecycle });
  const profile = server.profile('ada');
  await lookAfter(profile);
  expect(await annals({ ANNALS_URL: server.url }, 'backup', pathOf('backup.jsonl'))).toMatchObject({
    code: 0,
  });
  writeFileSync(pathOf('answers.json'), `${JSON.stringify(await heldBy(profile), null, 2)}\n`);
  writeFileSync(pathOf('export.jsonl'), await exportOf(profile));
});

it('restores and imports what was forgotten, archived, merged, linked, derived and undone', async () => {
  const settings = await newStore({});
  const keyed = { ...settings, ANNALS_PREVIOUS_MASTER_KEY: MASTER_KEY };
  expect(await annals(keyed, 'restore', pathOf('backup.jsonl'))).toMatchObject({ code: 0 });
  const server = await Server.start(settings);
  await importInto(server.profile('copy'), readFileSync(pathOf('export.jsonl'), 'utf8'));

  for (const profile of [server.profile('ada'), server.profile('copy')]) {
    expect(await heldBy(profile)).toMatchObject(
      JSON.parse(readFileSync(pathOf('answers.json'), 'utf8')),
    );
    expect((await profile.current('oboe')).join()).not.toContain('oboe');
  }
});
