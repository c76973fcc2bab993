import type { Command } from 'commander';
import { type Client, segment } from '../../client/client.js';
import { type Target, withClient } from '../../client/connect.js';
import { serverCommand } from '../options.js';

export function inNamespaceCommand(name: string, description: string): Command {
  return serverCommand(name, description).option('-n, --namespace <name>', 'the tenant', 'default');
}

/** `base` is the path of the chosen namespace. */
export async function withNamespace(
  target: Target,
  command: (client: Client, base: string) => Promise<void>,
): Promise<void> {
  await withClient(target, { needsEmbedder: false }, (client) =>
    command(client, `/v1/namespaces/${segment(target.namespace ?? 'default')}`),
  );
}
