import { type Settings, SetupError } from '#settings';
import type { Database } from '../database/database.js';
import { findMasterKey, secretsOf } from './master-key.js';
import { countStale, rewrapAll } from './rewrap.js';

export interface Rotation {
  readonly rewrapped: number;
  /** Where the master key is, unless in ANNALS_MASTER_KEY. */
  readonly file: string | null;
  /** Where the old one is kept, if this run replaced it. */
  readonly retiredTo: string | null;
}

/**
 * Leaves every key wrapped by the master key. A store that keeps its own gets a new one first,
 * unless an earlier rotation is still to be finished. The old key is on disk under its new name
 * before the new one takes its place, so at every point the folder holds all that opens the store.
 */
export async function rotateKey(settings: Settings, database: Database): Promise<Rotation> {
  const { current, others, files } = secretsOf(settings);
  const isUnfinished = (await countStale(database, findMasterKey(settings, false).key)) > 0;
  if (!files && !isUnfinished && others.length === 0) {
    throw new SetupError(
      'Set ANNALS_MASTER_KEY to the new key and ANNALS_PREVIOUS_MASTER_KEY to the old one, here and on every server. docs/transfer.md has the steps.',
    );
  }
  const retiredTo = files && current !== null && !isUnfinished ? files.retire(current) : null;
  if (retiredTo !== null) files?.renew();
  const { key, file } = findMasterKey(settings, false);
  return { rewrapped: await rewrapAll(database, key), file, retiredTo };
}
