import { Presets, SingleBar } from 'cli-progress';
import type { Command } from 'commander';
import { Ingestion } from '#contracts';
import { readSettings } from '#settings';
import { type Client, CommandError } from '../client/client.js';
import { type Target, withClient } from '../client/connect.js';
import { describeIngestion } from '../print/describe.js';
import { print } from '../print/text.js';
import { sumOf, untilEnded } from './follow.js';
import { metadataOption, profileCommand } from './options.js';
import { checkChoice, everyParked, routeOf, routesTo } from './parked.js';
import type { IngestBody, Overrides } from './read-requests.js';

export const ingestCommand: Command = profileCommand(
  'ingest',
  'make memories of the conversations in a file',
)
  .argument('<file>', 'Chat Completions messages, as JSON or JSON Lines; - for standard input')
  .option('-s, --session <id>', "in place of the file's own, or of its name")
  .option('--speaker <name>', "for a user's messages without a name")
  .option('--timestamp <time>', 'for messages without one')
  .addOption(metadataOption('passes to the memories'))
  .action(async (file: string, options: Target & Overrides) => {
    const { readRequests } = await import('./read-requests.js');
    const bodies = await readRequests(file, options, readSettings(process.env));
    await withClient(options, { needsEmbedder: true }, async (client) => {
      report(await ingestAll(client, bodies, !options.json || process.stderr.isTTY), options);
    });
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

async function ingestAll(
  client: Client,
  bodies: readonly IngestBody[],
  showsProgress: boolean,
): Promise<Ingestion[]> {
  const format = '{bar} {percentage}% · {value}/{total} messages · {duration_formatted}';
  const bar = showsProgress
    ? new SingleBar({ format, noTTYOutput: true }, Presets.shades_classic)
    : null;
  bar?.start(
    bodies.reduce((sum, { messages }) => sum + messages.length, 0),
    0,
  );
  try {
    const begun: { size: number; ingestion: Ingestion }[] = [];
    for (const body of bodies) {
      begun.push({ size: body.messages.length, ingestion: await send(client, body, begun.length) });
    }
    const ended: Ingestion[] = [];
    let done = 0;
    for (const { size, ingestion } of begun) {
      ended.push(
        await untilEnded(client, ingestion, {
          onProgress: (progress) => bar?.update(done + Math.floor(progress * size)),
        }),
      );
      bar?.update((done += size));
    }
    return ended;
  } finally {
    bar?.stop();
  }
}

async function send(client: Client, body: IngestBody, sent: number): Promise<Ingestion> {
  try {
    return await client.post('ingest', Ingestion, body);
  } catch (error) {
    if (!(error instanceof CommandError) || sent === 0) throw error;
    throw new CommandError(
      `Session ${body.sessionId}: ${error.message}\nWhat came before it is stored. Running this again will not double it.`,
    );
  }
}

function report(ingestions: readonly Ingestion[], options: Target): void {
  const total = {
    id: ingestions[0]?.id,
    ids: ingestions.map(({ id }) => id),
    ...sumOf(ingestions),
  };
  print(total, options, describeIngestion);
  const unfinished = ingestions.filter(({ status }) => status !== 'done').map(({ id }) => id);
  if (unfinished.length > 0) {
    throw new CommandError(
      `To try again, with the same --profile: annals retry ${unfinished.join(' ')}`,
    );
  }
}
