import { Command, InvalidArgumentError, Option } from 'commander';
import { SESSION_MESSAGES } from './conversations.js';
import { type Deployment, DEPLOYMENTS } from './installation.js';
import { LEAST_PROFILES } from './many-profiles.js';
import { type Part, PARTS } from './one-profile.js';
import { ASSUMPTIONS } from './projection.js';

function listOf<Item>(text: string, expected: string, read: (text: string) => Item | undefined) {
  return (text === 'none' ? [] : [...new Set(text.split(','))]).map((each) => {
    const item = read(each);
    if (item === undefined) throw new InvalidArgumentError(`${each} is not ${expected}.`);
    return item;
  });
}

const counts = (least: number, step: number) => (text: string) =>
  listOf(text, `a multiple of ${step}, from ${least} up`, (each) =>
    Number(each) >= least && Number(each) % step === 0 ? Number(each) : undefined,
  ).sort((a, b) => a - b);

const parts = (text: string) =>
  listOf(text, `one of ${PARTS.join(', ')}`, (each) => PARTS.find((part) => part === each));

const assumptions = (text: string) => {
  const expected = `NAME=number, for one of ${Object.keys(ASSUMPTIONS).join(', ')}`;
  const given = listOf(text, expected, (each) => {
    const [name = '', value] = each.split('=');
    return name in ASSUMPTIONS && Number(value) > 0 ? [name, Number(value)] : undefined;
  });
  return { ...ASSUMPTIONS, ...Object.fromEntries(given) };
};

export function readOptions() {
  const command = new Command('npm run bench:scale --')
    .argument('[NAME=value...]', 'settings for the server')
    .addOption(new Option('--on <deployment>').choices(DEPLOYMENTS).default('embedded'))
    .option(
      '--sizes <list>',
      'messages in one profile, or none',
      counts(SESSION_MESSAGES, SESSION_MESSAGES),
      [1000, 10_000],
    )
    .option('--only <parts>', 'what to measure at each size, or none', parts, [...PARTS])
    .option(
      '--queries <count>',
      'recalls for each percentile',
      (text) => counts(1, 1)(text)[0],
      200,
    )
    .option('--profiles <list>', 'numbers of small profiles', counts(LEAST_PROFILES, 1), [])
    .option('--chat', 'count the calls and tokens of a language model, on a scripted one')
    .option('--keep <folder>', 'keep the loaded stores there, and use those that are')
    .option('--json <file>', 'write the figures there too')
    .option('--with <files...>', 'the JSON of earlier runs, for the projection', [])
    .option('--assume <list>', 'NAME=number, for the projection', assumptions, ASSUMPTIONS)
    .parse();
  const stray = command.args.find((arg) => !arg.includes('='));
  if (stray) command.error(`${stray} is neither an option nor NAME=value.`);
  const options = command.opts<{
    on: Deployment;
    sizes: number[];
    only: Part[];
    queries: number;
    profiles: number[];
    chat?: true;
    keep?: string;
    json?: string;
    with: string[];
    assume: typeof ASSUMPTIONS;
  }>();
  return { ...options, settings: Object.fromEntries(command.args.map((it) => it.split(/=(.*)/))) };
}
