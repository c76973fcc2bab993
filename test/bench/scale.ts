// What ingest and recall cost as a store grows, over HTTP: npm run bench:scale -- --help
import { writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { resolve } from 'node:path';
import { removeTemporaryFolders } from '../support/stores.js';
import { measureChatCosts } from './scale/chat-costs.js';
import { measureManyProfiles } from './scale/many-profiles.js';
import { measureOneProfile } from './scale/one-profile.js';
import { readOptions } from './scale/options.js';
import { printProjection, type Run } from './scale/projection.js';
import { printChatCosts, printManyProfiles, printOneProfile } from './scale/report.js';
import { readFigures, Shelf } from './scale/shelf.js';
import { startStandIn } from './scale/stand-in.js';

const { on: deployment, sizes, only: parts, queries, profiles, ...options } = readOptions();
const earlier = options.with.map((file) => readFigures<Run>(file));
const standIn = await startStandIn();
try {
  const setup = { deployment, settings: { ...standIn.settings, ...options.settings } };
  const shelf = new Shelf(setup, options.keep && resolve(options.keep));
  const machine = `${cpus().length} cores of ${cpus()[0]?.model}`;
  const run: Run = { deployment, machine, oneProfile: [], manyProfiles: [] };
  console.log(`${deployment}, on ${machine}`);

  if (sizes.length > 0)
    run.oneProfile = await measureOneProfile({ sizes, parts, queries, shelf, standIn });
  printOneProfile(deployment, run.oneProfile);
  if (profiles.length > 0) run.manyProfiles = await measureManyProfiles(profiles, shelf);
  printManyProfiles(run.manyProfiles);
  if (options.chat) printChatCosts((run.chat = await measureChatCosts(shelf)));

  if (options.json) writeFileSync(options.json, JSON.stringify(run, null, 2));
  // It needs a profile's own cost as well as a message's.
  const runs = [run, ...earlier];
  if (runs.some(({ manyProfiles }) => manyProfiles.length > 0))
    printProjection(runs, options.assume);
} finally {
  standIn.stop();
  removeTemporaryFolders();
}
