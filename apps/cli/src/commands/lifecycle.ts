import { setTimeout } from 'node:timers/promises';
import { type Command, Option } from 'commander';
import {
  Act,
  ActKind,
  Consolidation,
  Memory,
  type Patch,
  Preview,
  PreviewCounts,
} from '#contracts';
import { CommandError, segment } from '../client/client.js';
import { type Target, withClient } from '../client/connect.js';
import { describeMemory } from '../print/describe.js';
import { describeAct, describeConsolidation, describePreview } from '../print/lifecycle.js';
import { print } from '../print/text.js';
import { withChange } from './access/namespace.js';
import { profileCommand, toCount } from './options.js';
import { itemsAt } from './pages.js';

const POLL_MS: number = 500;

function standingCommand(name: string, route: string, description: string): Command {
  return profileCommand(name, description)
    .argument('<id>', 'as list or recall printed it')
    .action(async (id: string, options: Target) => {
      await withClient(options, { needsEmbedder: false }, async (client) => {
        print(
          await client.post(`memories/${segment(id)}/${route}`, Memory),
          options,
          describeMemory,
        );
      });
    });
}

interface ConsolidateOptions extends Target {
  readonly dryRun?: boolean;
  readonly all?: boolean;
  readonly referenceDate?: string;
}

const consolidate: Command = profileCommand('consolidate', 'merge, derive, expire and archive now')
  .argument(
    '[name=value...]',
    'with --dry-run, settings to try, such as lifecycle.budget=500',
    withChange,
  )
  .option('--dry-run', 'show what would be expired, archived and erased, and change nothing')
  .option('--all', 'with --dry-run, the sum over the namespace')
  .option('--reference-date <time>', 'what stands for the present in decay and expiry')
  .action(async (settings: Patch | [], options: ConsolidateOptions) => {
    const { dryRun, all, referenceDate, namespace = 'default' } = options;
    const tried = Array.isArray(settings) ? undefined : settings;
    if (!dryRun && (all || tried))
      throw new CommandError(
        'Settings and --all are for --dry-run. To change settings, use annals namespace settings.',
      );
    await withClient(options, { needsEmbedder: !dryRun }, async (client) => {
      if (dryRun) {
        const body = { ...tried, referenceDate };
        const preview = await (all
          ? client.post(
              `/v1/namespaces/${segment(namespace)}/consolidate/preview`,
              PreviewCounts,
              body,
            )
          : client.post('consolidate/preview', Preview, body));
        print(preview, options, describePreview);
        return;
      }
      let run = await client.post('consolidate', Consolidation, { wait: true, referenceDate });
      while (run.status === 'pending') {
        await setTimeout(POLL_MS);
        run = await client.get(`consolidations/${run.id ?? ''}`, Consolidation);
      }
      print(run, options, describeConsolidation);
    });
  });

const acts: Command = profileCommand('acts', 'list what consolidations have done, the latest first')
  .addOption(new Option('-k, --kind <kind>').choices(ActKind.options))
  .option('-l, --limit <number>', 'how many', toCount, 50)
  .action(async (options: Target & { kind?: string; limit: number }) => {
    await withClient(options, { needsEmbedder: false }, async (client) => {
      const items = await itemsAt(client, 'acts', Act, { kind: options.kind }, options.limit);
      const lines: string[] = [];
      for (const act of options.json ? [] : items)
        lines.push(describeAct(act, await client.get(`memories/${act.memoryId}`, Memory)));
      print({ items }, options, () => lines.join('\n') || 'No acts.');
    });
  });

const undo: Command = profileCommand('undo', 'undo an act of consolidation, for good')
  .argument('<id>', 'as acts printed it')
  .action(async (id: string, options: Target) => {
    await withClient(options, { needsEmbedder: false }, async (client) => {
      const act = await client.post(`acts/${segment(id)}/undo`, Act);
      const memory = await client.get(`memories/${act.memoryId}`, Memory);
      print(act, options, () => describeAct(act, memory));
    });
  });

export const lifecycleCommands: Command[] = [
  standingCommand(
    'forget',
    'forget',
    'drop a memory and its source words from recall, and keep it',
  ),
  standingCommand('unforget', 'restore', 'bring back a memory that is forgotten or archived'),
  standingCommand('complete', 'complete', 'end a task'),
  consolidate,
  acts,
  undo,
];
