import 'reflect-metadata';
import { openTransport } from '#bus';
import type { LedgerEntry, ProfileId } from '#contracts';
import {
  type BackupSummary,
  checkBackup,
  checkNobodyElseUses,
  type Database,
  FutureEventError,
  holdsAnything,
  loadBackup,
  type Log,
  openDatabase,
  openRestored,
  resumeWork,
  UnreadableError,
} from '#log';
import { observe } from '#runtime';
import { openSearchIndex } from '#search';
import { type Settings, SetupError } from '#settings';
import { Store, unrecordedErasures } from '#store';
import type { Bytes } from '../client/files.js';
import { emptyIndex, fillIndex } from './fresh-index.js';
import { type LedgerOutcome, Ledgers } from './ledgers.js';

export interface Order {
  /** Reads the backup from its start. Null for a database that was restored by other means. */
  readonly read: (() => Bytes) | null;
  readonly replace: boolean;
  readonly ledgerFile: string | undefined;
}

export interface Restored {
  readonly backup: BackupSummary | null;
  readonly ledger: LedgerOutcome;
  readonly pendingIngestions: number;
  readonly hasNewIndex: boolean;
  readonly newKeyFile: string | null;
  readonly foreignTables: readonly string[];
  /** Profiles that were damaged before the backup, with what stops each. */
  readonly unreadable: Readonly<Record<string, string>>;
}

/** All that it does to the database is one transaction, so nothing is served before the ledger is applied. */
export async function restore(
  settings: Settings,
  { read, replace, ledgerFile }: Order,
): Promise<Restored> {
  const backup = read && (await checkBackup(read(), settings));
  const observer = await observe('restore', settings);
  const { kafka } = await openTransport(observer);
  const index = openSearchIndex(observer);
  const opened = await openDatabase(settings);
  try {
    if (settings.DATABASE_URL !== undefined) await checkNobodyElseUses(opened.database);
    const holds = await holdsAnything(opened.database);
    if (backup && holds && !replace)
      throw new SetupError(
        'This store is not empty. Restore into another, or add --replace to lose all that it holds.',
      );
    if (!backup && !holds)
      throw new SetupError('This store is empty. Restore its database first, or name a backup.');
    const ledgers = await Ledgers.read(settings, kafka, ledgerFile);

    const unreadable = new Map<ProfileId, string>();
    const outcome = await opened.database.asOne(async (database) => {
      const unrecorded: LedgerEntry[] = backup ? await unrecordedErasures(database) : [];
      const foreignTables = backup
        ? await database.shared((sql) => loadBackup(sql, read(), backup))
        : [];
      const log = await openRestored(database, settings, backup !== null);
      if (backup) await replayAll(log, unreadable);
      const ledger = await ledgers.applyTo(log, unrecorded);
      const pendingIngestions = await resumeWork(database);
      if (index.upkeep) await emptyIndex(index.upkeep);
      const { isNew, file } = log.masterKey;
      return { foreignTables, ledger, pendingIngestions, newKeyFile: isNew ? file : null };
    });
    if (index.upkeep)
      await fillIndex(
        index.upkeep,
        await openRestored(opened.database, settings, false),
        unreadable,
      );
    return {
      backup,
      ...outcome,
      hasNewIndex: index.upkeep !== null,
      unreadable: Object.fromEntries(unreadable),
    };
  } finally {
    await opened.close();
    await index.close();
    await kafka?.close();
    await observer.close();
  }
}

/** One damaged profile must not cost all the others their backup. */
async function replayAll(log: Log, unreadable: Map<ProfileId, string>): Promise<void> {
  await analyse(log.database);
  for await (const profile of new Store(log).everyProfile()) {
    try {
      await profile.rebuild();
    } catch (error) {
      if (error instanceof FutureEventError)
        throw new SetupError(`${error.message} Upgrade Annals to restore this backup.`);
      if (!(error instanceof UnreadableError)) throw error;
      unreadable.set(profile.id, error.message);
    }
  }
}

/** The planner has yet to learn that the tables are full. */
async function analyse(database: Database): Promise<void> {
  await database.shared((sql) => sql.run('analyze profiles, events, vault'));
}
