import { type Command, Option } from 'commander';
import { History, Memory, MemoryStatus, MemoryType, type Page, pageOf } from '#contracts';
import { segment } from '../client/client.js';
import { type Target, withClient } from '../client/connect.js';
import { describeMemories } from '../print/describe.js';
import { print } from '../print/text.js';
import { metadataOption, profileCommand, toNumber } from './options.js';

interface Options extends Target {
  readonly limit?: number;
  readonly type?: string;
  readonly status?: string;
  readonly conflicting?: boolean;
  readonly topicKey?: string;
  readonly session?: string;
  readonly asOf?: string;
  readonly metadata?: Record<string, string>;
}

export const listCommand: Command = profileCommand('list', 'list memories, the most recent first')
  .option('-l, --limit <number>', 'how many (default: all)', toNumber)
  .addOption(new Option('-t, --type <type>').choices(MemoryType.options))
  .addOption(
    new Option('--status <status>', 'active by default').choices([...MemoryStatus.options, 'all']),
  )
  .option('--conflicting', 'only those that a more or a less trusted one contradicts')
  .option('-k, --topic-key <key>')
  .option('-s, --session <id>')
  .option('--as-of <time>', 'what held then')
  .addOption(metadataOption('only with this metadata'))
  .action(async (options: Options) => {
    const {
      limit = Infinity,
      type,
      status,
      topicKey,
      session: sessionId,
      asOf,
      metadata = {},
    } = options;
    const byMetadata = Object.fromEntries(
      Object.entries(metadata).map(([key, value]) => [`metadata.${key}`, value]),
    );
    await withClient(options, { needsEmbedder: false }, async (client, settings) => {
      const items: Memory[] = [];
      let cursor: string | undefined;
      do {
        const size = String(Math.min(limit - items.length, settings.ANNALS_MAX_PAGE_ITEMS));
        const query = {
          type,
          status,
          conflicting: options.conflicting ? 'true' : undefined,
          topicKey,
          sessionId,
          asOf,
          ...byMetadata,
          limit: size,
          cursor,
        };
        const page: Page<Memory> = await client.get('memories', pageOf(Memory), query);
        items.push(...page.items);
        cursor = page.nextCursor ?? undefined;
      } while (cursor !== undefined && items.length < limit);
      print({ items, nextCursor: cursor ?? null }, options, describeMemories);
    });
  });

export const historyCommand: Command = profileCommand(
  'history',
  "show a memory's versions, oldest first",
)
  .argument('<id>', 'as list or recall printed it')
  .action(async (id: string, options: Target) => {
    await withClient(options, { needsEmbedder: false }, async (client) => {
      print(
        await client.get(`memories/${segment(id)}/history`, History),
        options,
        describeMemories,
      );
    });
  });
