import { readFileSync } from 'node:fs';
import { Readable } from 'node:stream';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { z } from 'zod';
import {
  checkBackup,
  type Database,
  loadBackup,
  openDatabase,
  type OpenDatabase,
  openRestored,
  writeBackup,
} from '#log';
import { readSettings, type Settings } from '#settings';
import { PROJECTIONS, Store } from '#store';
import { edited, linesOf } from '../e2e/transfer.fixtures.js';
import { emptyStore } from '../support/harness.js';

const frozen = (name: string) => readFileSync(new URL(`frozen/${name}`, import.meta.url), 'utf8');
const { masterKey, memories } = JSON.parse(frozen('format-1.answers.json'));
const bytesOf = (text: string) => Readable.from([Buffer.from(text)]);
let opened: OpenDatabase;
let settings: Settings;

async function backUp() {
  let text = '';
  await writeBackup(opened.database, PROJECTIONS, async (part) => (text += part));
  return text;
}

async function load(database: Database, text: string) {
  const header = await checkBackup(bytesOf(text), settings);
  return database.shared((sql) => loadBackup(sql, bytesOf(text), header));
}

const rowsOf = (text: string) =>
  linesOf(text)
    .slice(1, -1)
    .map((line) => JSON.stringify(line))
    .sort();

beforeAll(async () => {
  settings = readSettings({ ...(await emptyStore()), ANNALS_MASTER_KEY: masterKey });
  opened = await openDatabase(settings);
});
afterAll(() => opened.close());

it('takes a backup from before later migrations through them', async () => {
  const old = edited(await backUp(), (lines) => {
    lines[0].migrations.length = 2;
    const rows = linesOf(frozen('format-1.rows.jsonl'));
    lines.push(
      ...rows.toSorted(
        (a, b) => Number(b.table === 'namespaces') - Number(a.table === 'namespaces'),
      ),
    );
  });
  const count = await opened.database.asOne(async (database) => {
    await load(database, old);
    const store = new Store(await openRestored(database, settings, false));
    const profile = await store.find((await store.namespace('default'))!, 'ada');
    await profile!.rebuild();
    return (await profile!.read((view) => view.counts())).memories;
  });
  expect(count).toBe(memories.length);
  expect(linesOf(await backUp()).find(({ table }) => table === 'namespaces').row).toMatchObject({
    version: 1,
  });
});

it('gives back every row as it was, and leaves all as it was if a later step fails', async () => {
  const whole = await backUp();
  await opened.database.asOne((database) => load(database, whole));
  expect(rowsOf(await backUp())).toEqual(rowsOf(whole));

  const failing = opened.database.asOne(async (database) => {
    await load(
      database,
      edited(whole, (lines) => lines.splice(1)),
    );
    await database.atomically((sql) => sql.run('delete from vault'));
    throw new Error('The ledger is away.');
  });
  await expect(failing).rejects.toThrow('away');
  expect(rowsOf(await backUp())).toEqual(rowsOf(whole));
});

it("saves a table that it has never heard of, and overwrites none that is not Annals'", async () => {
  await opened.database.shared((sql) =>
    sql.run('create table visitors (name text); insert into visitors values (null)'),
  );
  const text = await backUp();
  await opened.database.shared((sql) => sql.run("update visitors set name = 'later'"));
  expect(await opened.database.asOne((database) => load(database, text))).toEqual(['visitors']);
  expect(await opened.database.shared((sql) => sql.rows(z.unknown(), 'table visitors'))).toEqual([
    { name: 'later' },
  ]);
});

it('refuses a file that is cut short, changed, or from a later release', async () => {
  const text = await backUp();
  const check = (changed: string) => expect(checkBackup(bytesOf(changed), settings)).rejects;
  await check(text.slice(0, text.lastIndexOf('{'))).toThrow('cut short');
  await check(text.replace('"version":1', '"version":7')).toThrow('checksum does not match');
  await check(text.replace(/,"sha256":"\w+"/, '')).toThrow('checksum does not match');
  await check(text.replace('"format":1', '"format":2')).toThrow(/Line 1: .*later release/);
  await check(edited(text, ([header]) => header.migrations.push('Later9'))).toThrow(
    /later release.*Later9/,
  );
});
