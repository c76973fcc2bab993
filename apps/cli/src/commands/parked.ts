import type { Command } from 'commander';
import { Ingestion, type Page, pageOf, Parked } from '#contracts';
import { type Client, CommandError, segment } from '../client/client.js';
import { type Target, withClient } from '../client/connect.js';
import { counted, harmless, print } from '../print/text.js';
import { serverCommand } from './options.js';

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
        items.push(await client.post(`${routeOf(parked)}/cancel`, Ingestion));
      print({ items }, options, () => `Cancelled ${counted(items.length, 'ingestion')}.`);
    });
  });

export function checkChoice(ids: readonly string[], { all = false }: { all?: boolean }): void {
  if (all === ids.length > 0) throw new CommandError('Give either the ids of ingestions or --all.');
}

export function routeOf({ profileId, id }: Parked): string {
  return `/v1/parked/${segment(profileId)}/${segment(id)}`;
}

export async function everyParked(client: Client): Promise<Parked[]> {
  const items: Parked[] = [];
  let cursor: string | undefined;
  do {
    const page: Page<Parked> = await client.get('/v1/parked', pageOf(Parked), { cursor });
    items.push(...page.items);
    cursor = page.nextCursor ?? undefined;
  } while (cursor !== undefined);
  return items;
}

function describeParked({ id, acceptedAt, namespace, profileId, errors }: Parked): string {
  const heading = `${id}  ${acceptedAt}  profile ${profileId} in ${harmless(namespace)}`;
  return [heading, ...errors.map(({ stage, message }) => `  ${stage}: ${harmless(message)}`)].join(
    '\n',
  );
}
