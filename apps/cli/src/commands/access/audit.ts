import { type Command, Option } from 'commander';
import { Actor, AuditAction, AuditOutcome, AuditRecord } from '#contracts';
import type { Target } from '../../client/connect.js';
import { print } from '../../print/text.js';
import { toCount } from '../options.js';
import { itemsAt } from '../pages.js';
import { inNamespaceCommand, withNamespace } from './in-namespace.js';

interface Options extends Target {
  readonly limit: number;
  readonly deployment?: boolean;
}

export const auditCommand: Command = inNamespaceCommand(
  'audit',
  'show who read, changed and erased what, the newest first',
)
  .option('-l, --limit <number>', 'how many records', toCount, 100)
  .option('--deployment', 'what spans namespaces, or makes or erases one')
  .option('-p, --profile <name>', 'while it exists')
  .option('--profile-id <id>', 'also once it has been erased')
  .option('--key-id <id>')
  .option('--subject <subject>', 'of an OIDC token')
  .addOption(new Option('--actor <actor>').choices(Actor.options))
  .addOption(new Option('--action <action>').choices(AuditAction.options))
  .addOption(new Option('--outcome <outcome>').choices(AuditOutcome.options))
  .option('--from <time>')
  .option('--to <time>')
  .action(async (options: Options) => {
    const { namespace, url, json, limit, deployment, ...filters } = options;
    await withNamespace(options, async (client, base) => {
      const route = `${deployment ? '/v1' : base}/audit`;
      const items = await itemsAt(client, route, AuditRecord, filters, limit);
      print({ items }, options, () => items.map(describeRecord).join('\n') || 'No records.');
    });
  });

function describeRecord(record: AuditRecord): string {
  const { at, actor, keyId, subjectHash, action, method, route, profileId, status, count } = record;
  return [
    at,
    [actor, keyId ?? subjectHash ?? []].flat().join(' '),
    action,
    `${method} ${route.replace('/v1/namespaces/{namespace}/', '')}`,
    profileId && `profile ${profileId}`,
    record.targetId,
    status ?? 'no reply',
    count > 1 && `×${count}`,
  ]
    .filter(Boolean)
    .join('  ');
}
