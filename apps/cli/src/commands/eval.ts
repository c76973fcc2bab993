import { Command, Option } from 'commander';
import { ThinkingLevel } from '#contracts';
import {
  assignments,
  type Options,
  toDepths,
  toFraction,
  toSeed,
  toTolerance,
} from './eval/options.js';
import { repeated, toCount } from './options.js';

const CANNOT_EVALUATE: number = 2;

export const evalCommand: Command = new Command('eval')
  .description('measure recall on conversations and questions, in a throw-away store')
  .argument('<file>', 'a profile a line, or JSON; it may be gzipped; - for standard input')
  .option('--json', "print JSON, with every question's row")
  .option('--misses', 'show the questions that lost evidence, and what came back instead')
  .option('-k, --k <depths>', 'at which to measure (default: 5,10,20)', toDepths)

  .optionsGroup('Each recall:')
  .addOption(new Option('--level <level>', 'the thinking level').choices(ThinkingLevel.options))
  .option('-l, --limit <number>', 'how many results (default: 20, or the largest k)', toCount)
  .option('--max-tokens <number>', 'the most that the results may hold', toCount)
  .option('--min-score <number>', 'from 0 to 1', toFraction)

  .optionsGroup('The server:')
  .option('--set <NAME=value>', 'a setting of the throw-away server; may be repeated', assignments)
  .option(
    '--url <url>',
    'use this server, with ANNALS_API_KEY, in new profiles that are then erased',
  )
  .option('-n, --namespace <name>', 'the tenant, on that server')
  .option('--keep', 'leave the new profiles on that server')
  .option('-p, --profile <name>', 'ask this profile of that server, and send and erase nothing')
  .option('--existing', 'the same, of the profiles that the file names')

  .optionsGroup('A sample:')
  .option('--sample-profiles <number>', 'draw this many profiles', toCount)
  .option('--sample-questions <number>', 'draw this many questions in all', toCount)
  .option('--only <profile>', 'only this profile of the file; may be repeated', repeated)
  .option('--kind <kind>', 'only questions of this kind; may be repeated', repeated)
  .option('--seed <number>', 'for draws and intervals (default: 1)', toSeed)

  .optionsGroup('With a language model:')
  .option('--answers', 'have it answer with the results and without, and judge both')
  .option('--answer-model <name>', 'in place of ANNALS_LLM_MODEL')
  .option('--judge-model <name>', 'another model to judge')
  .option('--runs <number>', 'how often each question is answered (default: 1)', toCount)

  .optionsGroup('Comparisons and checks:')
  .option(
    '--against <NAME=value>',
    'compare with this setting or recall option; may be repeated',
    assignments,
  )
  .option('--save-baseline <file>', 'record what was recalled')
  .option('--baseline <file>', 'fail if what that records is no longer recalled')
  .option(
    '--tolerance <facts>',
    'how many may be lost: a number, or a share such as 2%',
    toTolerance,
  )
  .option('--min-recall <number>', 'fail if evidence recall is less', toFraction)

  .addHelpText('after', '\nIt exits with 1 if a check fails, and with 2 if it could not evaluate.')
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : CANNOT_EVALUATE))
  .action(async (file: string, options: Options) => {
    const { runEval } = await import('./eval/run.js');
    process.exitCode = (await runEval(file, options)) ?? CANNOT_EVALUATE;
  });
