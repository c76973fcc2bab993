import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { answersOf, exportOf, importInto, liveALife } from '../e2e/transfer.fixtures.js';
import {
  annals,
  embeddingSettings,
  emptyStore,
  Server,
  startModel,
  temporaryFolder,
} from '../support/harness.js';

it('takes a store and a profile from the embedded database to PostgreSQL, and back', async () => {
  const model = embeddingSettings(await startModel());
  const [folder, there, back] = [
    temporaryFolder(),
    join(temporaryFolder(), 'there'),
    join(temporaryFolder(), 'back'),
  ];
  let embedded = await Server.start({ ...model, ANNALS_DATA_DIR: folder });
  await liveALife(embedded.profile('ada'));
  const answers = await answersOf(embedded.profile('ada'));
  expect(await annals(embedded.settings, 'backup', there)).toMatchObject({ code: 0 });

  const settings = { ...model, ...(await emptyStore()) };
  const previous = {
    ANNALS_PREVIOUS_MASTER_KEY: readFileSync(join(folder, 'master.key'), 'utf8').trim(),
  };
  expect(await annals({ ...settings, ...previous }, 'restore', there)).toMatchObject({ code: 0 });
  const postgres = await Server.start(settings);
  await importInto(postgres.profile('copy'), await exportOf(embedded.profile('ada')));
  for (const name of ['ada', 'copy'])
    expect(await answersOf(postgres.profile(name))).toEqual(answers);

  expect(await annals({ ANNALS_URL: postgres.url }, 'backup', back)).toMatchObject({ code: 0 });
  await embedded.stop();
  const home = {
    ...embedded.settings,
    ANNALS_PREVIOUS_MASTER_KEY: postgres.settings.ANNALS_MASTER_KEY,
  };
  expect(await annals(home, 'restore', back, '--replace')).toMatchObject({ code: 0 });
  embedded = await embedded.restart();
  await importInto(embedded.profile('again'), await exportOf(postgres.profile('copy')));
  for (const name of ['ada', 'copy', 'again'])
    expect(await answersOf(embedded.profile(name))).toEqual(answers);
}, 600_000);
