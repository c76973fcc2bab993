import type { Command } from 'commander';
import { CommandError } from '../client/client.js';
import { type Target, withClient } from '../client/connect.js';
import { chosenOwner, withFileOptions } from './ingest/file-options.js';
import type { Overrides } from './ingest/read-requests.js';
import { report } from './ingest/report.js';
import { metadataOption, profileCommand } from './options.js';

export const ingestCommand: Command = withFileOptions(
  profileCommand('ingest', 'make memories of the conversations in files and folders')
    .argument('[paths...]', 'JSON, JSON Lines, CSV or "Name: text"; - for standard input')
    .option('-s, --session <id>', "in place of the file's own, or of its name")
    .option('--speaker <name>', "for a user's messages without a name")
    .option('--timestamp <time>', 'for messages without one')
    .addOption(metadataOption('passes to the memories')),
).action(async (paths: string[], options: Target & Overrides, command: Command) => {
  if (paths.length === 0 && process.stdin.isTTY)
    throw new CommandError('Name a file or a folder, or - for standard input.');
  const { checkFiles, requestsOf } = await import('./ingest/read-requests.js');
  const { Sender } = await import('./ingest/send-requests.js');
  const { files, broken } = await checkFiles(paths.length > 0 ? paths : ['-'], options);
  if (files.length === 0) throw new CommandError(broken.join('\n'));
  const faults: string[] = [];
  await withClient(options, { needsEmbedder: true }, async (client, settings) => {
    const total = files.reduce((sum, { messages }) => sum + messages, 0);
    const sender = new Sender(
      client,
      settings,
      !options.json || process.stderr.isTTY ? total : null,
    );
    const ended = await sender.ingestAll(requestsOf(files, options), chosenOwner(command));
    const skipped = files.reduce((sum, file) => sum + file.skipped, 0);
    faults.push(...report(ended, options, skipped));
  });
  if (broken.length > 0)
    faults.push('The other files are stored, but nothing of these:', ...broken);
  if (faults.length > 0) throw new CommandError(faults.join('\n'));
});
