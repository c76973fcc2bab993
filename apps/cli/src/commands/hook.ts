import { text } from 'node:stream/consumers';
import { Command } from 'commander';
import { harmless } from '../print/text.js';
import { answerHook, type HookOptions } from './hook/answer-hook.js';
import { repeated, toNumber, withProfileOptions } from './options.js';

export const hookCommand: Command = withProfileOptions(
  new Command('hook').description("save and inject memory, as one of Claude Code's hooks"),
)
  .option('--include <profile>', 'another profile to inject from; may be repeated', repeated)
  .option('--max-tokens <count>', 'how much to inject at most', toNumber, 1500)
  .option('--timeout <seconds>', 'when to give up', toNumber, 45)
  .action(async (options: HookOptions & { timeout: number }) => {
    // The agent must carry on whatever happens here, so the exit status is always 0.
    setTimeout(() => {
      console.error(`annals: gave up after ${options.timeout} s.`);
      process.exit(0);
    }, options.timeout * 1000).unref();
    try {
      const output = await answerHook(await text(process.stdin), options);
      if (output) console.log(JSON.stringify(output));
    } catch (error) {
      console.error(`annals: ${harmless(error instanceof Error ? error.message : String(error))}`);
    }
  });
