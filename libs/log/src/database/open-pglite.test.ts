import { fstatSync, fsyncSync, mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { openPglite } from './open-pglite.js';

vi.mock('node:fs', async (original) => {
  const real = await original<typeof import('node:fs')>();
  return { ...real, fsyncSync: vi.fn(real.fsyncSync) };
});

it("syncs the write-ahead log on every commit, which rests on PGlite's internals", async () => {
  const folder = mkdtempSync(join(tmpdir(), 'annals-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const database = await openPglite(join(folder, 'postgres'));
  await database.exec('create table numbers (number integer)');

  vi.mocked(fsyncSync).mockClear();
  for (let number = 0; number < 20; number++)
    await database.exec(`insert into numbers values (${number})`);
  const wal = join(folder, 'postgres', 'pg_wal');
  const segments = readdirSync(wal).map((name) => statSync(join(wal, name)).ino);
  const synced = vi.mocked(fsyncSync).mock.calls.map(([descriptor]) => fstatSync(descriptor).ino);
  expect(synced.filter((inode) => segments.includes(inode))).toHaveLength(20);

  // A checkpoint syncs folders too, which take another way to the disk.
  await database.exec('checkpoint');
  await database.close();
});
