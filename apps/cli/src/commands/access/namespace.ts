import { Command, InvalidArgumentError } from 'commander';
import { z } from 'zod';
import { NamespaceSummary, type Patch, patched } from '#contracts';
import type { Target } from '../../client/connect.js';
import { counted, harmless, print } from '../../print/text.js';
import { serverCommand } from '../options.js';
import { itemsAt } from '../pages.js';
import { inNamespaceCommand, withNamespace } from './in-namespace.js';

/** Whatever the server has, which may be a later release. */
const Settings = z.looseObject({});

const create: Command = serverCommand('create', 'make a namespace')
  .argument('<name>')
  .action(async (name: string, options: Target) => {
    await withNamespace(options, async (client) => {
      const made = await client.post('/v1/namespaces', NamespaceSummary, { name });
      print(made, options, () => `Made ${harmless(name)}. Give it a key with annals key create.`);
    });
  });

const list: Command = serverCommand('list', 'list namespaces').action(async (options: Target) => {
  await withNamespace(options, async (client) => {
    const items = await itemsAt(client, '/v1/namespaces', NamespaceSummary);
    items.sort((a, b) => a.name.localeCompare(b.name));
    print({ items }, options, () =>
      items
        .map(({ name, counts }) => `${harmless(name)}  ${counted(counts.profiles, 'profile')}`)
        .join('\n'),
    );
  });
});

const settings: Command = inNamespaceCommand(
  'settings',
  "show a namespace's settings, or change some",
)
  .argument('[name=value...]', 'such as policy.email=redact or limits.maxProfiles=null', withChange)
  .action(async (patch: Patch | [], options: Target) => {
    await withNamespace(options, async (client, base) => {
      const now = await (Array.isArray(patch)
        ? client.get(`${base}/settings`, Settings)
        : client.call('PATCH', `${base}/settings`, Settings, JSON.stringify(patch)));
      print(now, options, () => harmless(linesOf(now).join('\n')));
    });
  });

export const namespaceCommand: Command = new Command('namespace')
  .description('make and list tenants, and change their settings')
  .addCommand(create)
  .addCommand(list)
  .addCommand(settings);

export function withChange(pair: string, earlier: Patch | undefined): Patch {
  const [, name, text] = /^([^=]+)=(.*)$/s.exec(pair) ?? [];
  if (name === undefined || text === undefined)
    throw new InvalidArgumentError('Write it as name=value. A namespace is chosen with -n.');
  const change = name
    .split('.')
    .reduceRight<unknown>((value, step) => ({ [step]: value }), valueOf(text));
  return patched(earlier ?? {}, Settings.parse(change));
}

/** JSON where it can be read so, and else the text itself. */
function valueOf(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

function linesOf(record: Patch, prefix = ''): string[] {
  return Object.entries(record).flatMap(([name, value]) => {
    const { data: nested } = Settings.safeParse(value);
    return nested
      ? linesOf(nested, `${prefix}${name}.`)
      : `${prefix}${name}=${JSON.stringify(value)}`;
  });
}
