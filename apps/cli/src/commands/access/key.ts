import { Command } from 'commander';
import { ApiKey, NewKey } from '#contracts';
import { segment } from '../../client/client.js';
import type { Target } from '../../client/connect.js';
import { counted, harmless, print } from '../../print/text.js';
import { repeated } from '../options.js';
import { itemsAt } from '../pages.js';
import { inNamespaceCommand, withNamespace } from './in-namespace.js';

interface Options extends Omit<Target, 'profile'> {
  readonly scopes: string[];
  readonly profile?: string[];
  readonly label?: string;
  readonly expiresAt?: string;
}

const create: Command = inNamespaceCommand('create', 'make an API key, and print it this once')
  .requiredOption('-s, --scopes <list>', 'read, write or admin, with commas between', repeated)
  .option('-p, --profile <name>', 'only for this profile; may be repeated', repeated)
  .option('--label <text>', 'what it is for')
  .option('--expires-at <time>')
  .action(async ({ scopes, profile: profiles, label, expiresAt, ...target }: Options) => {
    const request = {
      scopes: scopes.flatMap((each) => each.split(',')),
      profiles,
      label,
      expiresAt,
    };
    await withNamespace(target, async (client, base) => {
      const made = await client.post(`${base}/keys`, NewKey, request);
      // The key alone is the output, for a script to take.
      if (!target.json) console.error(`Made key ${made.id}. It cannot be shown again.`);
      print(made, target, ({ key }) => key);
    });
  });

const list: Command = inNamespaceCommand('list', "list a namespace's keys").action(
  async (options: Target) => {
    await withNamespace(options, async (client, base) => {
      const items = await itemsAt(client, `${base}/keys`, ApiKey);
      print({ items }, options, () => items.map(describeKey).join('\n') || 'No keys.');
    });
  },
);

const revoke: Command = inNamespaceCommand('revoke', 'end a key, from the next request on')
  .argument('<id>', 'as create or list printed it')
  .action(async (id: string, options: Target) => {
    await withNamespace(options, async (client, base) => {
      print(
        await client.call('DELETE', `${base}/keys/${segment(id)}`, ApiKey),
        options,
        describeKey,
      );
    });
  });

export const keyCommand: Command = new Command('key')
  .description('make, list and revoke API keys')
  .addCommand(create)
  .addCommand(list)
  .addCommand(revoke);

function describeKey({ id, scopes, profiles, label, expiresAt, revokedAt }: ApiKey): string {
  return [
    id,
    scopes.join(','),
    profiles ? counted(profiles.length, 'profile') : 'all profiles',
    revokedAt ? `revoked ${revokedAt}` : expiresAt && `until ${expiresAt}`,
    label && harmless(label),
  ]
    .filter(Boolean)
    .join('  ');
}
