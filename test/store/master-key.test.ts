import { readFileSync, rmSync } from 'node:fs';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { findMasterKey, KeyFiles, logOn, openDatabase, type OpenDatabase, rotateKey } from '#log';
import { readSettings, type Settings } from '#settings';
import { emptyStore } from '../support/harness.js';

let opened: OpenDatabase;
let settings: Settings;
let files: KeyFiles;
let sealed: Buffer;

/** As a start would: with whatever keys there are now. */
async function profileKey(name: string, using = settings) {
  const { directory } = await logOn(opened, using, findMasterKey(using, sealed === undefined));
  return (await directory.createProfile((await directory.namespace('default'))!, name)).key;
}

const opensStill = async (using = settings) =>
  (await profileKey('ada', using)).open(sealed, 'here').toString();

beforeAll(async () => {
  const store = await emptyStore();
  opened = await openDatabase(readSettings(store));
  settings = readSettings({ ANNALS_DATA_DIR: store.ANNALS_DATA_DIR });
  files = new KeyFiles(settings.ANNALS_DATA_DIR);
  sealed = (await profileKey('ada')).seal(Buffer.from('kept'), 'here');
});
afterAll(() => opened.close());

it('opens after a crash between any two steps of a rotation, and then finishes it', async () => {
  const retired = files.retire(files.current()!);
  expect(await opensStill()).toBe('kept');
  const fresh = files.renew();
  expect(await opensStill()).toBe('kept');
  // Now some keys are under the old master key, and one under the new.
  await profileKey('ben');
  expect(await rotateKey(settings, opened.database)).toMatchObject({
    rewrapped: 2,
    retiredTo: null,
  });
  expect(readFileSync(files.path, 'utf8').trim()).toBe(fresh);
  rmSync(retired);
  expect(await opensStill()).toBe('kept');
});

it('rolls from one given key to another, with each step able to read what the next writes', async () => {
  const [old, fresh] = [files.current()!, 'n'.repeat(32)];
  const given = (key: string, previous?: string) =>
    readSettings({ ANNALS_MASTER_KEY: key, ANNALS_PREVIOUS_MASTER_KEY: previous });
  const [first, second] = [given(old, fresh), given(fresh, old)];
  expect((await profileKey('cyd', second)).hash('same')).toBe(
    (await profileKey('cyd', first)).hash('same'),
  );
  await expect(rotateKey(given(fresh), opened.database)).rejects.toThrow(
    'ANNALS_PREVIOUS_MASTER_KEY',
  );
  expect(await rotateKey(second, opened.database)).toMatchObject({ rewrapped: 3 });
  expect(await rotateKey(second, opened.database)).toMatchObject({ rewrapped: 0 });
  expect(await opensStill(given(fresh))).toBe('kept');
  await expect(opensStill(given(old))).rejects.toThrow('not the master key');
});
