import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { EXPORT_FORMAT } from '#contracts';
import { exportOf, importInto, liveALife, SAID } from '../e2e/transfer.fixtures.js';
import {
  annals,
  call,
  embeddingSettings,
  emptyStore,
  type Environment,
  type ProfileApi,
  Server,
  startModel,
} from '../support/harness.js';

// These files are what a release wrote. They are never made again: a new format adds its own, with
// FREEZE=yes npx vitest run frozen-transfer
const pathOf = (name: string, format = 1) =>
  fileURLToPath(new URL(`frozen-transfer/format-${format}.${name}`, import.meta.url));
const MASTER_KEY = 'the master key of the frozen backup';

async function newStore(more: Environment) {
  const model = Object.assign(await startModel(), { embeddingWidth: 8 });
  return { ...(await emptyStore()), ...embeddingSettings(model), ...more };
}

async function heldBy(profile: ProfileApi) {
  const memories = (await profile.memories('status=all')).map((memory) => ({
    ...memory,
    strength: undefined,
  }));
  return JSON.parse(JSON.stringify({ memories, messages: await profile.messages('pair') }));
}

it.runIf(process.env.FREEZE && !existsSync(pathOf('export.jsonl', EXPORT_FORMAT)))(
  'freezes a new format',
  async () => {
    const server = await Server.start(await newStore({ ANNALS_MASTER_KEY: MASTER_KEY }));
    const profile = server.profile('ada');
    await liveALife(profile);
    await profile.ok('PUT', 'consent', { granted: true });
    const namespace = `${server.url}/v1/namespaces/default`;
    await call('PATCH', `${namespace}/settings`, { guidance: 'Keep hobbies.' });
    const { body: key } = await call('POST', `${namespace}/keys`, {
      scopes: ['read'],
      profiles: ['ada'],
    });
    await call('DELETE', `${namespace}/keys/${key.id}`);
    expect(
      await annals({ ANNALS_URL: server.url }, 'backup', pathOf('backup.jsonl', EXPORT_FORMAT)),
    ).toMatchObject({ code: 0 });
    writeFileSync(
      pathOf('answers.json', EXPORT_FORMAT),
      `${JSON.stringify(await heldBy(profile), null, 2)}\n`,
    );
    writeFileSync(pathOf('export.jsonl', EXPORT_FORMAT), await exportOf(profile));
  },
);

it('restores a frozen backup and imports a frozen export, with all that they held', async () => {
  const settings = await newStore({});
  const restored = await annals(
    { ...settings, ANNALS_PREVIOUS_MASTER_KEY: MASTER_KEY },
    'restore',
    pathOf('backup.jsonl'),
  );
  expect(restored).toMatchObject({ code: 0, stderr: expect.stringContaining('no ledger') });
  const server = await Server.start(settings);
  const namespace = `${server.url}/v1/namespaces/default`;
  expect((await call('GET', `${namespace}/settings`)).body.guidance).toBe('Keep hobbies.');
  expect((await call('GET', `${namespace}/keys`)).body.items).toMatchObject([
    { revokedAt: expect.any(String) },
  ]);
  await importInto(server.profile('copy'), readFileSync(pathOf('export.jsonl'), 'utf8'));

  for (const profile of [server.profile('ada'), server.profile('copy')]) {
    expect(await heldBy(profile)).toMatchObject(
      JSON.parse(readFileSync(pathOf('answers.json'), 'utf8')),
    );
    expect(await profile.current('Where does Ada live?')).toContainEqual(
      expect.stringContaining('Basel'),
    );
    expect((await profile.ingest(SAID.pair, { sessionId: 'pair' })).messages.accepted).toBe(0);
  }
});
