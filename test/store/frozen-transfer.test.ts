import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { EXPORT_FORMAT } from '#contracts';
import { exportOf, importInto, liveALife, SAID } from '../e2e/transfer.fixtures.js';
import {
  annals,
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
