import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Settings, SetupError } from '#settings';
import { syncPath } from '../database/sync-path.js';
import { Key } from './key.js';

export interface MasterKey {
  readonly key: Key;
  /** Null when it came from ANNALS_MASTER_KEY. */
  readonly file: string | null;
  readonly isNew: boolean;
}

/** Only an empty embedded store may make its own: a new key would open nothing that is stored. */
export function findMasterKey(settings: Settings, storeIsEmpty: boolean): MasterKey {
  const { ANNALS_MASTER_KEY: given, ANNALS_DATA_DIR: folder } = settings;
  if (given !== undefined) return { key: new Key(given), file: null, isNew: false };
  if (settings.DATABASE_URL !== undefined) {
    throw new SetupError(
      'ANNALS_MASTER_KEY is needed with DATABASE_URL. Make one with `openssl rand -base64 32`, and keep it safe.',
    );
  }

  const file = join(folder, 'master.key');
  const isNew = !existsSync(file);
  if (isNew && !storeIsEmpty) {
    throw new SetupError(
      `The store's master key is missing. Put back ${file}, or set ANNALS_MASTER_KEY.`,
    );
  }
  if (isNew) {
    writeFileSync(`${file}.new`, `${randomBytes(32).toString('base64')}\n`, { mode: 0o600 });
    syncPath(`${file}.new`);
    renameSync(`${file}.new`, file);
    syncPath(folder);
  }
  return { key: new Key(readFileSync(file, 'utf8').trim()), file, isNew };
}
