import { type Command, Option } from 'commander';
import { z } from 'zod';
import { Ingestion, Memory, MemoryType } from '#contracts';
import { CommandError } from '../client/client.js';
import { type Target, withClient } from '../client/connect.js';
import { describeMemory } from '../print/describe.js';
import { print } from '../print/text.js';
import { metadataOption, profileCommand, toNumber } from './options.js';

export const rememberCommand: Command = profileCommand(
  'remember',
  'keep one statement, word for word',
)
  .argument('<statement...>')
  .addOption(new Option('-t, --type <type>').choices(MemoryType.options))
  .option('-k, --topic-key <key>', 'a later memory with this key supersedes this one')
  .option('-s, --session <id>')
  .option('--timestamp <time>', 'when it was said')
  .option('--expires-at <time>')
  .option('--importance <number>', 'from 0 to 1', toNumber)
  .option('--pinned', 'no conversation can supersede it')
  .addOption(metadataOption('kept with the memory'))
  .action(async (words: string[], options: Target & { session?: string }) => {
    const { namespace, profile, url, json, session: sessionId, ...given } = options;
    await withClient(options, { needsEmbedder: true }, async (client) => {
      const reply = await client.post('remember', z.union([Memory, Ingestion]), {
        content: words.join(' '),
        sessionId,
        ...given,
      });
      if ('errors' in reply) {
        const why = reply.errors.map(({ message }) => message).join(' ');
        throw new CommandError(
          `It is stored, but its ingestion ${reply.id} is ${reply.status}. ${why}`,
        );
      }
      print(reply, options, describeMemory);
    });
  });
