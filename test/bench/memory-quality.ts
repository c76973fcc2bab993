/**
 * What the rules keep of real conversations: coverage of the evidence, every supersession, and a
 * seeded draw of memories for a reader to judge.
 *
 *   npx tsx test/bench/memory-quality.ts [DATA] [--seed N] [--draw N] [--dropped]
 */
import { createHash } from 'node:crypto';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { readProfiles } from './quality/profiles.js';
import { extractSession, memoriesOf } from './quality/write-path.js';

const DEFAULT_DATA = fileURLToPath(
  new URL('../../../shared/data/locomo.jsonl.gz', import.meta.url),
);
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    seed: { type: 'string', default: '1' },
    draw: { type: 'string', default: '100' },
    dropped: { type: 'boolean', default: false },
  },
});

const profiles = readProfiles(positionals[0] ?? DEFAULT_DATA);
const started = process.cpuUsage();
const extracted = profiles.map(({ sessions }) => sessions.map(extractSession));
const { user, system } = process.cpuUsage(started);

const passed = extracted.map((sessions) => sessions.flatMap((session) => session.passed));
const dropped = extracted.flat().flatMap((session) => session.dropped);
const memories = passed.flatMap(memoriesOf);
const cited = new Set(passed.flat().map(({ turn }) => turn));
const evidence = profiles.flatMap((profile) => profile.evidence);
const covered = evidence.filter((turn) => cited.has(turn)).length;
const messages = profiles.flatMap(({ sessions }) => sessions.flat()).length;
const superseded = memories.filter(({ supersededBy }) => supersededBy !== null);

console.log(
  `${messages} messages, ${((user + system) / 1000 / messages).toFixed(1)} ms of CPU each`,
);
console.log(`${memories.length} memories; the verifier dropped ${dropped.length} candidates`);
console.log(
  `${covered} of ${evidence.length} evidence messages yield one (${((100 * covered) / evidence.length).toFixed(1)}%)`,
);

console.log(`\n${superseded.length} supersessions`);
for (const { sources, supersededBy } of superseded) {
  console.log(`  ${sources[0].candidate.content}\n    -> ${supersededBy?.candidate.content}`);
}

if (values.dropped) {
  console.log('\nDropped');
  for (const { candidate, reason } of dropped) console.log(`  ${candidate.content} (${reason})`);
}

console.log(`\n${values.draw} memories, drawn with seed ${values.seed}`);
memories
  .map(({ sources }, i) => ({
    content: sources[0].candidate.content,
    lot: createHash('sha256').update(`${values.seed} ${i}`).digest('hex'),
  }))
  .sort((a, b) => a.lot.localeCompare(b.lot))
  .slice(0, Number(values.draw))
  .forEach(({ content }, i) => console.log(`${String(i + 1).padStart(4)} ${content}`));
