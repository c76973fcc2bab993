import { type Command, Option } from 'commander';
import { MemoryType, Recall, ThinkingLevel } from '#contracts';
import { type Target, withClient } from '../client/connect.js';
import { describeRecall } from '../print/describe.js';
import { print } from '../print/text.js';
import { metadataOption, profileCommand, repeated, toNumber } from './options.js';

interface Options extends Target {
  readonly type?: string;
  readonly session?: string;
  readonly speaker?: string;
  readonly metadata?: Record<string, string>;
  readonly from?: string;
  readonly to?: string;
}

export const recallCommand: Command = profileCommand('recall', 'find what bears on a query')
  .argument('<query...>')
  .option('-l, --limit <number>', 'how many results (default: 10)', toNumber)
  .option('-a, --answer', 'answer the query too')
  .option('-i, --include <profile>', 'read this profile too; may be repeated', repeated)
  .option('--explain', "show each channel's rank and each adjustment")
  .addOption(new Option('--thinking-level <level>').choices(ThinkingLevel.options))
  .option('--as-of <time>', 'what held then')
  .option('--known-at <time>', 'what had been recorded by then')
  .option('--reference-date <time>', 'what "last week" counts from')
  .addOption(
    new Option('-t, --type <type>', 'only of this type').choices([
      ...MemoryType.options,
      'message',
    ]),
  )
  .option('-s, --session <id>', 'only from this session')
  .option('--speaker <name>', 'only from this speaker')
  .addOption(metadataOption('only with this metadata'))
  .option('--from <time>', 'only from then on')
  .option('--to <time>', 'only up to then')
  .action(async (words: string[], options: Options) => {
    const {
      namespace,
      profile,
      url,
      json,
      type,
      session: sessionId,
      speaker,
      metadata,
      from,
      to,
      ...given
    } = options;
    const filter = { types: type && [type], sessionId, speaker, metadata, from, to };
    await withClient(options, { needsEmbedder: true }, async (client) => {
      print(
        await client.post('recall', Recall, { query: words.join(' '), filter, ...given }),
        options,
        describeRecall,
      );
    });
  });
