import type { Settings } from '#settings';
import { Cursors } from './cursors.js';
import { Database } from './database/database.js';
import { startEmbeddedServer } from './database/embedded-server.js';
import { Vacuum } from './database/vacuum.js';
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
  readonly upkeep: Vacuum | null;
  close(): Promise<void>;
}

export type OpenDatabase = Pick<Log, 'database' | 'close'>;

export async function openLog(settings: Settings): Promise<Log> {
  const opened = await openDatabase(settings);
  try {
    const masterKey = findMasterKey(settings, await Directory.isEmpty(opened.database));
    const log = await logOn(opened, settings, masterKey);
    // Holding the folder's lock proves that whoever holds a lease is dead.
    if (settings.DATABASE_URL === undefined) await log.cursors.releaseAll();
    return log;
  } catch (error) {
    await opened.close();
    throw error;
  }
}

/** With its tables up to date, unless told otherwise. It needs no master key. */
export async function openDatabase(
  settings: Settings,
  { migrates = true } = {},
): Promise<OpenDatabase> {
  const { DATABASE_URL: url, ANNALS_DATABASE_POOL: poolSize } = settings;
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
    const stallSeconds = 2 * settings.ANNALS_LEASE_SECONDS;
    const database = await Database.open(
      url === undefined ? await embed() : { url, poolSize, stallSeconds },
      { migrates },
    );
    closers.push(() => database.close());
    return { database, close };
  } catch (error) {
    await close();
    throw error;
  }
}

export async function logOn(
  opened: OpenDatabase,
  settings: Settings,
  { key, ...masterKey }: MasterKey,
): Promise<Log> {
  const background = opened.database.inBackground();
  return {
    ...opened,
    directory: await Directory.open(opened.database, key),
    outbox: new Outbox(background),
    cursors: new Cursors(background, settings.KAFKA_BROKERS === undefined),
    turns: new Turns(background, settings.ANNALS_LEASE_SECONDS),
    masterKey,
    upkeep: settings.DATABASE_URL === undefined ? new Vacuum(background) : null,
  };
}
