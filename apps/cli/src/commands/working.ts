import { type Command, Option } from 'commander';
import { Context, FormatName, Summary } from '#contracts';
import { type Target, withClient } from '../client/connect.js';
import { harmless, print } from '../print/text.js';
import { profileCommand, repeated, toNumber } from './options.js';

interface Options extends Target {
  readonly session?: string;
  readonly maxTokens?: number;
  readonly include?: string[];
  readonly format?: string;
  readonly block?: boolean;
}

const summaryCommand: Command = profileCommand('summary', 'say what is known, in Markdown')
  .option('-s, --session <id>', 'tell of this session, in place of the last')
  .option('--max-tokens <number>', 'at most so many (default: 1000)', toNumber)
  .option('-i, --include <profile>', 'read this profile too; may be repeated', repeated)
  .option('--block', 'mark it for a prompt, so that it is not learned again')
  .action(async (options: Options) => {
    const { session: sessionId, maxTokens, include, block } = options;
    await withClient(options, { needsEmbedder: false }, async (client) => {
      const reply = await client.post('summary', Summary, { sessionId, maxTokens, include, block });
      if (reply.summary === '' && !options.json) console.error('Nothing is known yet.');
      else print(reply, options, () => harmless(reply.block ?? reply.summary));
    });
  });

const contextCommand: Command = profileCommand('context', 'make a prompt of some messages, as JSON')
  .argument('<file>', 'a list of messages in JSON or JSON Lines, or - for standard input')
  .requiredOption('--max-tokens <number>', 'the budget', toNumber)
  .option('-s, --session <id>', 'whose scratchpad and earlier turns to bring in')
  .option('-i, --include <profile>', 'read this profile too; may be repeated', repeated)
  .addOption(new Option('--format <format>', 'detected when left out').choices(FormatName.options))
  .action(async (path: string, options: Options) => {
    const { session: sessionId, maxTokens, include, format } = options;
    const { messagesAt } = await import('./messages-at.js');
    const messages = await messagesAt(path);
    await withClient(options, { needsEmbedder: true }, async (client) => {
      const request = { messages, maxTokens, sessionId, include, format };
      print(await client.post('context', Context, request), options, (context) =>
        JSON.stringify(context.messages, null, 2),
      );
    });
  });

export const workingCommands: readonly Command[] = [summaryCommand, contextCommand];
