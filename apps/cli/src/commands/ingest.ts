import type { Command } from 'commander';
import { Ingestion } from '#contracts';
import { sumOf } from '#wire';
import { CommandError } from '../client/client.js';
import { type Target, withClient } from '../client/connect.js';
import { describeIngestion } from '../print/describe.js';
import { print } from '../print/text.js';
import { chosenOwner, withFileOptions } from './ingest/file-options.js';
import { untilEnded } from './ingest/follow.js';
import { metadataOption, profileCommand } from './options.js';
import { checkChoice, everyParked, routeOf, routesTo } from './parked.js';
import type { Overrides } from './ingest/read-requests.js';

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
  await withClient(options, { needsEmbedder: true }, async (client, settings) => {
    const total = files.reduce((sum, { messages }) => sum + messages, 0);
    const sender = new Sender(
      client,
      settings,
      !options.json || process.stderr.isTTY ? total : null,
    );
    const ended = await sender.ingestAll(requestsOf(files, options), chosenOwner(command));
    report(
      ended,
      options,
      files.reduce((sum, { skipped }) => sum + skipped, 0),
    );
  });
  if (broken.length > 0)
    throw new CommandError(
      `The other files are stored, but nothing of these:\n${broken.join('\n')}`,
    );
});

export const retryCommand: Command = profileCommand('retry', 'do again what failed in an ingestion')
  .argument('[ids...]', 'as ingest or parked printed them')
  .option('--all', 'everything that is parked, in every profile')
  .action(async (ids: string[], options: Target & { all?: boolean }) => {
    checkChoice(ids, options);
    await withClient(options, { needsEmbedder: true }, async (client) => {
      const routes = options.all
        ? (await everyParked(client)).map(routeOf)
        : await routesTo(client, ids);
      const begun: { route: string; ingestion: Ingestion }[] = [];
      for (const route of routes)
        begun.push({ route, ingestion: await client.post(`${route}/retry`, Ingestion) });
      const ended: Ingestion[] = [];
      for (const { route, ingestion } of begun)
        ended.push(await untilEnded(client, ingestion, { route }));
      report(ended, options);
    });
  });

function report(ingestions: readonly Ingestion[], options: Target, skipped = 0): void {
  const sum = sumOf(ingestions);
  const total = {
    id: ingestions[0]?.id,
    ids: ingestions.map(({ id }) => id),
    ...sum,
    messages: { ...sum.messages, skipped: sum.messages.skipped + skipped },
  };
  print(total, options, describeIngestion);
  const unfinished = ingestions.filter(({ status }) => status !== 'done').map(({ id }) => id);
  if (unfinished.length > 0) {
    throw new CommandError(
      `To try again, with the same --profile: annals retry ${unfinished.join(' ')}`,
    );
  }
}
