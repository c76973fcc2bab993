// What ingest and recall cost as a store grows, over HTTP: npm run bench:scale -- --help
import { writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { resolve } from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import { removeTemporaryFolders } from '../support/stores.js';
import { SESSION_MESSAGES } from './scale/conversations.js';
import { type Deployment, DEPLOYMENTS } from './scale/installation.js';
import { measureOneProfile, type Part, PARTS } from './scale/one-profile.js';
import { printOneProfile } from './scale/report.js';
import { Shelf } from './scale/shelf.js';
import { startStandIn } from './scale/stand-in.js';

const listOf =
  <Item>(expected: string, read: (text: string) => Item | undefined) =>
  (text: string) =>
    (text === 'none' ? [] : text.split(',')).map((each) => {
      const item = read(each);
      if (item === undefined) throw new InvalidArgumentError(`${each} is not ${expected}.`);
      return item;
    });
const multiplesOf = (step: number) => (text: string) =>
  listOf(`a positive multiple of ${step}`, (each) =>
    Number(each) > 0 && Number(each) % step === 0 ? Number(each) : undefined,
  )(text).sort((a, b) => a - b);
const parts = listOf(`one of ${PARTS.join(', ')}`, (text) => PARTS.find((part) => part === text));
const count = (text: string) => multiplesOf(1)(text)[0];

const command = new Command('npm run bench:scale --')
  .argument('[NAME=value...]', 'settings for the server')
  .addOption(new Option('--on <deployment>').choices(DEPLOYMENTS).default('embedded'))
  .option(
    '--sizes <list>',
    'messages in one profile, or none',
    multiplesOf(SESSION_MESSAGES),
    [1000, 10_000],
  )
  .option('--only <parts>', 'what to measure at each size, or none', parts, [...PARTS])
  .option('--queries <count>', 'recalls for each percentile', count, 200)
  .option('--keep <folder>', 'keep the loaded stores there, and use those that are')
  .option('--json <file>', 'write the figures there too')
  .parse();
const options = command.opts<{
  on: Deployment;
  sizes: number[];
  only: Part[];
  queries: number;
  keep?: string;
  json?: string;
}>();
const { on: deployment, sizes, queries } = options;
const given = Object.fromEntries(command.args.map((arg) => arg.split(/=(.*)/)));

const standIn = await startStandIn();
try {
  const setup = { deployment, settings: { ...standIn.settings, ...given } };
  const shelf = new Shelf(setup, options.keep && resolve(options.keep));
  const machine = `${cpus().length} cores of ${cpus()[0]?.model}`;
  console.log(`${deployment}, on ${machine}`);
  const oneProfile = await measureOneProfile({
    sizes,
    parts: options.only,
    queries,
    shelf,
    standIn,
  });
  printOneProfile(deployment, oneProfile);
  if (options.json)
    writeFileSync(options.json, JSON.stringify({ deployment, machine, oneProfile }, null, 2));
} finally {
  standIn.stop();
  removeTemporaryFolders();
}
