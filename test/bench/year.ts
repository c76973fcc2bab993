/**
 * One profile lives through a simulated year over HTTP, with consolidation on and off.
 *
 *   npm run bench:year -- [--messages 20000] [--seed 1] [--wording first] [NAME=value ...]
 */
import { writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { Command, InvalidArgumentError, Option } from 'commander';
import { removeTemporaryFolders, temporaryFolder } from '../support/stores.js';
import { Installation } from './scale/installation.js';
import { lifeOf, type Wording, WORDINGS } from './year/life.js';
import { live, setLifecycle, type Year } from './year/live.js';
import { printMisses, printReport } from './year/report.js';

const atLeast = (least: number) => (text: string) => {
  if (Number.isInteger(Number(text)) && Number(text) >= least) return Number(text);
  throw new InvalidArgumentError(`${text} is not a whole number from ${least} up.`);
};

const command = new Command('npm run bench:year --')
  .argument('[NAME=value...]', 'settings for the server')
  .option(
    '--messages <count>',
    "the year's messages, half of them the user's",
    atLeast(1000),
    20_000,
  )
  .option(
    '--budget <count>',
    'active memories; by default one for 20 messages, and at least 150',
    atLeast(1),
  )
  .option('--seed <number>', 'what happens, and when', atLeast(0), 1)
  .addOption(
    new Option('--wording <half>', 'two that share no sentence').choices(WORDINGS).default('first'),
  )
  .addOption(new Option('--only <arm>', 'consolidation').choices(['on', 'off']))
  .option('--misses', 'list what was missed, stale or derived at the end')
  .option('--json <file>', 'write every week there too')
  .parse();
const stray = command.args.find((arg) => !arg.includes('='));
if (stray) command.error(`${stray} is neither an option nor NAME=value.`);
const options = command.opts<{
  messages: number;
  budget?: number;
  seed: number;
  wording: Wording;
  only?: string;
  misses?: true;
  json?: string;
}>();
const settings = Object.fromEntries(command.args.map((arg) => arg.split(/=(.*)/)));
const budget = options.budget ?? Math.max(150, Math.round(options.messages / 20));

const life = lifeOf(options.messages, options.seed, options.wording);
console.log(
  `${life.days.flat().length} messages and ${life.facts.length} facts, on ${cpus().length} cores of ${cpus()[0]?.model}`,
);
const arms: [string, Year][] = [];
try {
  for (const arm of options.only ? [options.only] : ['off', 'on']) {
    const setup = { deployment: 'embedded', settings } as const;
    const year = await Installation.during(setup, temporaryFolder(), async (installation) => {
      await setLifecycle(installation.server.url, arm === 'on' ? budget : null);
      return live(installation, life, arm === 'on', ({ week, active }) =>
        console.error(`${arm}: week ${week}, ${active} active`),
      );
    });
    arms.push([arm, year]);
  }
} finally {
  removeTemporaryFolders();
}
if (options.json) writeFileSync(options.json, JSON.stringify(arms));
if (options.misses) printMisses(arms);
printReport(arms, budget);
