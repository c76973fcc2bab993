import type { Command } from 'commander';
import { Ingestion, Parked } from '#contracts';
import { type Client, CommandError, segment } from '../client/client.js';
import { type Target, withClient } from '../client/connect.js';
import { counted, harmless, print } from '../print/text.js';
import { untilEnded } from './ingest/follow.js';
import { report } from './ingest/report.js';
import { profileCommand, serverCommand } from './options.js';
import { itemsAt } from './pages.js';

export const parkedCommand: Command = serverCommand(
  'parked',
  'list the ingestions, of every profile, whose failed work awaits a retry',
).action(async (options: Target) => {
  await withClient(options, { needsEmbedder: false }, async (client) => {
    print({ items: await everyParked(client) }, options, ({ items }) =>
      items.length === 0 ? 'Nothing is parked.' : items.map(describeParked).join('\n'),
    );
  });
});

export const retryCommand: Command = profileCommand('retry', 'do again what failed in an ingestion')
  .argument('[ids...]', 'as ingest or parked printed them')
  .option('--all', 'everything that is parked, in every profile')
  .action(async (ids: string[], options: Target & { all?: boolean }) => {
    checkChoice(ids, options);
    await withClient(options, { needsEmbedder: true }, async (client) => {
      const routes = options.all
        ? (await everyParked(client)).map(parkedRoute)
        : await routesTo(client, ids);
      const begun: { route: string; ingestion: Ingestion }[] = [];
      for (const route of routes)
        begun.push({ route, ingestion: await client.post(`${route}/retry`, Ingestion) });
      const ended: Ingestion[] = [];
      for (const { route, ingestion } of begun)
        ended.push(await untilEnded(client, ingestion, { route }));
      const [fault] = report(ended, options);
      if (fault !== undefined) throw new CommandError(fault);
    });
  });

export const cancelCommand: Command = serverCommand(
  'cancel',
  'give parked work up; its messages stay',
)
  .argument('[ids...]', 'as parked printed them')
  .option('--all', 'everything that is parked')
  .action(async (ids: string[], options: Target & { all?: boolean }) => {
    checkChoice(ids, options);
    await withClient(options, { needsEmbedder: false }, async (client) => {
      const chosen = (await everyParked(client)).filter(
        ({ id }) => options.all ?? ids.includes(id),
      );
      const unknown = ids.find((id) => !chosen.some((parked) => parked.id === id));
      if (unknown !== undefined) throw new CommandError(`${unknown} is not parked.`);
      const items: Ingestion[] = [];
      for (const parked of chosen)
        items.push(await client.post(`${parkedRoute(parked)}/cancel`, Ingestion));
      print({ items }, options, () => `Cancelled ${counted(items.length, 'ingestion')}.`);
    });
  });

function checkChoice(ids: readonly string[], { all = false }: { all?: boolean }): void {
  if (all === ids.length > 0) throw new CommandError('Give either the ids of ingestions or --all.');
}

function parkedRoute({ profileId, id }: Parked): string {
  return `/v1/parked/${segment(profileId)}/${segment(id)}`;
}

/** In the chosen profile, which a tenant's key may ask. Only the others are sought among the parked. */
async function routesTo(client: Client, ids: readonly string[]): Promise<string[]> {
  let parked: Promise<Parked[]> | undefined;
  const routes: string[] = [];
  for (const id of ids) {
    const own = `ingestions/${segment(id)}`;
    try {
      await client.get(own, Ingestion);
      routes.push(own);
    } catch (error) {
      if (!(error instanceof CommandError)) throw error;
      parked ??= everyParked(client).catch(() => []);
      const elsewhere = (await parked).find((each) => each.id === id);
      if (!elsewhere) throw error;
      routes.push(parkedRoute(elsewhere));
    }
  }
  return routes;
}

async function everyParked(client: Client): Promise<Parked[]> {
  return itemsAt(client, '/v1/parked', Parked);
}

function describeParked({ id, acceptedAt, namespace, profileId, errors }: Parked): string {
  const heading = `${id}  ${acceptedAt}  profile ${profileId} in ${harmless(namespace)}`;
  return [heading, ...errors.map(({ stage, message }) => `  ${stage}: ${harmless(message)}`)].join(
    '\n',
  );
}
