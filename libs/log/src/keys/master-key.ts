import { type Settings, SetupError } from '#settings';
import type { Key } from './key.js';
import { KeyFiles } from './key-files.js';
import { Keyring } from './keyring.js';

export interface MasterKey {
  readonly key: Key;
  /** Null when it came from ANNALS_MASTER_KEY. */
  readonly file: string | null;
  readonly isNew: boolean;
}

/** Only an empty embedded store may make its own: a new key would open nothing that is stored. */
export function findMasterKey(settings: Settings, storeIsEmpty: boolean): MasterKey {
  const { current, others, files } = secretsOf(settings);
  if (current !== null)
    return { key: new Keyring(current, others), file: files?.path ?? null, isNew: false };
  if (!files) {
    throw new SetupError(
      'ANNALS_MASTER_KEY is needed with DATABASE_URL. Make one with `openssl rand -base64 32`, and keep it safe.',
    );
  }
  if (!storeIsEmpty) {
    throw new SetupError(
      `The store's master key is missing. Put back ${files.path}, or set ANNALS_MASTER_KEY.`,
    );
  }
  return { key: new Keyring(files.renew(), others), file: files.path, isNew: true };
}

export interface Secrets {
  readonly current: string | null;
  /** Those that only open. */
  readonly others: readonly string[];
  /** Null unless the store keeps its own key. */
  readonly files: KeyFiles | null;
}

/** Whatever master keys there are. It makes none. */
export function secretsOf(settings: Settings): Secrets {
  const { ANNALS_MASTER_KEY: given, ANNALS_PREVIOUS_MASTER_KEY: previous } = settings;
  const others = previous === undefined ? [] : [previous];
  if (given !== undefined || settings.DATABASE_URL !== undefined)
    return { current: given ?? null, others, files: null };
  const files = new KeyFiles(settings.ANNALS_DATA_DIR);
  return { current: files.current(), others: [...others, ...files.retired()], files };
}
