import type { Settings } from '#settings';
import { Cursors } from './cursors.js';
import { Database } from './database/database.js';
import { startEmbeddedServer } from './database/embedded-server.js';
import { Upkeep } from './database/upkeep.js';
import { Directory } from './directory.js';
import { findMasterKey, type MasterKey } from './keys/master-key.js';
import { Outbox } from './outbox.js';
import { Turns } from './turns.js';

/** The truth and what moves it, on PostgreSQL or in the data folder. */
export interface Log {
  readonly database: Database;
  readonly directory: Directory;
  readonly outbox: Outbox;
  readonly cursors: Cursors;
  readonly turns: Turns;
  readonly masterKey: Omit<MasterKey, 'key'>;
  /** Null on a PostgreSQL server, which looks after itself. */
  readonly upkeep: Upkeep | null;
  close(): Promise<void>;
}

export async function openLog(settings: Settings): Promise<Log> {
  const {
    DATABASE_URL: url,
    ANNALS_DATABASE_POOL: poolSize,
    ANNALS_LEASE_SECONDS: leaseSeconds,
  } = settings;
  const closers: (() => Promise<void>)[] = [];
  const close = async (): Promise<void> => {
    for (const closer of closers.splice(0).reverse()) await closer();
  };
  const embed = async (): Promise<{ socketDirectory: string }> => {
    const server = await startEmbeddedServer(settings.ANNALS_DATA_DIR);
    closers.push(() => server.stop());
    return server;
  };

  try {
    const database = await Database.open(
      url === undefined ? await embed() : { url, poolSize, stallSeconds: 2 * leaseSeconds },
    );
    closers.push(() => database.close());
    const { key, ...masterKey } = findMasterKey(settings, await Directory.isEmpty(database));
    const directory = await Directory.open(database, key);
    const background = database.inBackground();
    const cursors = new Cursors(background);
    // Holding the folder's lock proves that whoever holds a lease is dead.
    if (url === undefined) await cursors.releaseAll();
    const upkeep = url === undefined ? new Upkeep(background) : null;
    return {
      database,
      directory,
      outbox: new Outbox(background),
      cursors,
      turns: new Turns(background, leaseSeconds),
      masterKey,
      upkeep,
      close,
    };
  } catch (error) {
    await close();
    throw error;
  }
}
