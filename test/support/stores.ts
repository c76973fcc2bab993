import { randomUUID } from 'node:crypto';
import { cpSync, existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { PGlite } from '@electric-sql/pglite';
import pg from 'pg';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** Set by the PostgreSQL suite, which runs the end-to-end tests on a real server. */
export const POSTGRES_URL = process.env.TEST_POSTGRES_URL;

export type Environment = Record<string, string | undefined>;

const folders: string[] = [];

export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'annals-test-'));
  folders.push(folder);
  return folder;
}

export function removeTemporaryFolders() {
  for (const folder of folders.splice(0)) rmSync(folder, { recursive: true, force: true });
}

/** The settings of an empty store of the size under test. */
export async function emptyStore(): Promise<Environment> {
  const folder = temporaryFolder();
  if (POSTGRES_URL === undefined) {
    cpSync(await blankDatabase(), join(folder, 'postgres'), { recursive: true });
    return { ANNALS_DATA_DIR: folder };
  }
  const url = new URL(`/annals_${randomUUID().replaceAll('-', '')}`, POSTGRES_URL);
  await query(POSTGRES_URL, `create database ${url.pathname.slice(1)}`);
  return {
    ANNALS_DATA_DIR: folder,
    DATABASE_URL: url.href,
    ANNALS_MASTER_KEY: randomUUID(),
    ANNALS_LEASE_SECONDS: '3',
  };
}

export async function query(url: string, text: string) {
  const client = new pg.Client(url);
  await client.connect();
  return client.query(text).finally(() => client.end());
}

/** PostgreSQL's own first files, with none of Annals' tables. Making them takes seconds; copying does not. */
async function blankDatabase() {
  const cache = join(ROOT, 'node_modules', '.cache');
  const blank = join(cache, 'blank-pglite');
  if (existsSync(blank)) return blank;
  mkdirSync(cache, { recursive: true });
  const draft = mkdtempSync(`${blank}-`);
  await (await PGlite.create(draft)).close();
  try {
    renameSync(draft, blank);
  } catch {
    rmSync(draft, { recursive: true }); // Another test file was quicker.
  }
  return blank;
}
