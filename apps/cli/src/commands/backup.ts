import { Command } from 'commander';
import type { BackupSummary } from '#log';
import { readSettings } from '#settings';
import { CommandError } from '../client/client.js';
import { type Target, withClient } from '../client/connect.js';
import { namingFile, openToRead, saveWhole, STANDARD_STREAM } from '../client/files.js';
import { counted, harmless, print } from '../print/text.js';
import type { Restored } from '../server/restore.js';
import { serverCommand } from './options.js';

interface RestoreOptions {
  readonly replace?: boolean;
  readonly ledger?: string;
  readonly ledgerOnly?: boolean;
  readonly json?: boolean;
}

export const backupCommand: Command = serverCommand(
  'backup',
  'save the whole store, still encrypted, as of one moment',
)
  .argument('<file>', 'or - for standard output')
  .action(async (file: string, options: Target) => {
    const { readBackup } = await import('#log');
    await withClient(options, { needsEmbedder: false }, async (client) => {
      const saving = saveWhole(file, () => client.download('/v1/backup'), readBackup);
      const backup = await namingFile('The backup did not arrive whole', saving);
      if (file === STANDARD_STREAM) return;
      print(
        backup,
        options,
        () =>
          `Saved ${contentsOf(backup)} to ${file}. It opens only with the master key: keep that apart.`,
      );
    });
  });

export const restoreCommand: Command = new Command('restore')
  .description('fill a stopped store from a backup, and erase again what has been erased since')
  .argument('[file]', 'as annals backup wrote it')
  .option('--replace', 'even if the store is not empty: all that it holds is lost')
  .option('--ledger <file>', "a ledger of erasures to apply beside the store's own")
  .option('--ledger-only', 'with no file, for a database that was restored by other means')
  .option('--json', 'print JSON, for scripts')
  .action(async (path: string | undefined, options: RestoreOptions) => {
    const { replace = false, ledgerOnly = false, ledger: ledgerFile } = options;
    if (ledgerOnly === (path !== undefined))
      throw new CommandError('Give either a backup or --ledger-only.');
    const settings = readSettings({ ANNALS_LOG_LEVEL: 'error', ...process.env });
    const file = path === undefined ? null : await openToRead(path);
    try {
      if ((await file?.stat())?.isFile() === false)
        throw new CommandError(
          'A backup is read twice, so it cannot come from a pipe. Save it as a file.',
        );
      const { restore } = await import('../server/restore.js');
      const read = file && (() => file.createReadStream({ start: 0, autoClose: false }));
      const restored = await namingFile(
        path ?? '',
        restore(settings, { read, replace, ledgerFile }),
      );
      print(restored, options, describeRestored);
      for (const warning of warningsOf(restored)) console.error(`Warning: ${harmless(warning)}`);
    } finally {
      await file?.close();
    }
  });

function contentsOf({ namespaces, profiles, events }: BackupSummary): string {
  return `${counted(namespaces, 'namespace')}, ${counted(profiles, 'profile')} and ${counted(events, 'event')}`;
}

function describeRestored({
  backup,
  ledger,
  pendingIngestions,
  hasNewIndex,
  newKeyFile,
}: Restored): string {
  return [
    backup && `Restored ${contentsOf(backup)}, as of ${backup.takenAt}.`,
    ledger.erasures > 0 &&
      `Applied ${counted(ledger.applied, 'erasure')} that the store lacked, of ${ledger.erasures} in ${ledger.places.join(' and ')}.`,
    pendingIngestions > 0 &&
      `Work on ${counted(pendingIngestions, 'pending ingestion')} goes on when Annals starts.`,
    hasNewIndex && 'Built a fresh search index.',
    newKeyFile !== null &&
      `Made a master key at ${newKeyFile}. Back it up: nothing opens without it.`,
  ]
    .filter(Boolean)
    .join('\n');
}

function warningsOf({ ledger, foreignTables, unreadable }: Restored): string[] {
  const noLedger =
    `no ledger of erasures was found in ${ledger.places.join(' or ')}, so whatever was erased after the backup is back. ` +
    'If there is one, run annals restore --ledger-only --ledger FILE before Annals starts.';
  return [
    ...(ledger.erasures === 0 ? [noLedger] : []),
    ...foreignTables.map((name) => `the table ${name} is not Annals', and was not restored.`),
    ...Object.entries(unreadable).map(
      ([id, reason]) => `profile ${id} cannot be read, and reads as empty: ${reason}`,
    ),
  ];
}
