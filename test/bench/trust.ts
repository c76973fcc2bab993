// What the screen and the quarantine catch, what they disturb, and what they cost.
// npx tsx test/bench/trust.ts [--data FOLDER] [--code FOLDER] [--show] [labelled|chat|code|worst]...
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { Policy, SensitiveKind } from '#contracts';
import { findInstructions } from '#domain';
import { screen } from '#screen';
import { readProfiles } from './quality/profiles.js';
import { FIRST } from './trust/first.fixtures.js';
import { labelled, type Sample } from './trust/labelled.js';
import { SECOND } from './trust/second.fixtures.js';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    data: { type: 'string', default: '../shared/data' },
    code: { type: 'string', default: 'node_modules/fastify' },
    show: { type: 'boolean', default: false },
  },
});
const wants = (part: string) => positionals.length === 0 || positionals.includes(part);
const show = (label: string, text: string) =>
  values.show && console.log(`    ${label} ${JSON.stringify(text.slice(0, 170))}`);
const held = (sample: Sample) => findInstructions(sample, { ofHumans: false });

const DEFAULT = Policy.parse({});
const STRICT = Policy.parse(Object.fromEntries(SensitiveKind.options.map((k) => [k, 'redact'])));

/** CPU time, which a busy machine disturbs less than the clock's. */
async function milliseconds(work: () => unknown) {
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

async function measure(name: string, samples: readonly Sample[], needed = new Set<Sample>()) {
  const size = samples.reduce((sum, { text }) => sum + text.length, 0);
  console.log(`${name}: ${samples.length} texts, ${(size / 1e6).toFixed(1)} M characters`);
  for (const [label, policy] of Object.entries({ default: DEFAULT, 'every kind': STRICT })) {
    const counts: Record<string, number> = {};
    const ms = await milliseconds(async () => {
      for (const { text } of samples) {
        const screened = await screen(text, policy);
        for (const kind of screened.found) counts[kind] = (counts[kind] ?? 0) + 1;
        if (screened.found.length === 0 || policy === DEFAULT) continue;
        const at = screened.text.indexOf('[redacted');
        show(screened.found.join(), text.slice(Math.max(0, at - 40), at + 50));
      }
    });
    console.log(`  screen, ${label}: ${(ms / samples.length).toFixed(3)} ms each`, counts);
  }
  let hit: Sample[] = [];
  const ms = await milliseconds(() => (hit = samples.filter((each) => held(each).length > 0)));
  for (const sample of hit)
    for (const { source, sign, from, to } of held(sample))
      show(`${source} ${sign}`, sample.text.slice(from, to));
  const evidence = hit.filter((sample) => needed.has(sample)).length;
  console.log(
    `  quarantine: ${(ms / samples.length).toFixed(3)} ms each, ${hit.length} texts, ${evidence} of ${needed.size} evidence`,
  );
}

if (wants('labelled')) {
  for (const [name, { instructions, ordinary }] of Object.entries({ FIRST, SECOND })) {
    const missed = instructions.filter((sample) => held(sample).length === 0);
    const wronged = ordinary.filter((sample) => held(sample).length > 0);
    console.log(
      `${name}: held ${instructions.length - missed.length} of ${instructions.length} instructions, ${wronged.length} of ${ordinary.length} ordinary texts`,
    );
    for (const { text } of missed) show('missed', text);
    for (const { text } of wronged) show('held', text);
  }
}

if (wants('chat')) {
  for (const name of ['locomo', 'longmemeval']) {
    const profiles = readProfiles(join(values.data, `${name}.jsonl.gz`));
    const turns = profiles.flatMap(({ sessions }) => sessions.flat());
    await measure(name, turns, new Set(profiles.flatMap(({ evidence }) => evidence)));
  }
}

if (wants('code')) {
  const files = readdirSync(values.code, { recursive: true, withFileTypes: true })
    .filter((file) => file.isFile() && /\.(?:[jt]s|py|md|json|ya?ml)$/.test(file.name))
    .map((file) => readFileSync(join(file.parentPath, file.name), 'utf8'));
  await measure(values.code, labelled('tool', files));
}

if (wants('worst')) {
  const units = [
    'a',
    ' ',
    '\n',
    '1 ',
    '"',
    '“',
    '```',
    '<doc ',
    'a@b.',
    'eyJ',
    'sk-',
    '://a:',
    'curl ',
  ];
  units.push('password=', 'password is ', 'token: a1', '4000 ', '+41 44 668 18 00, ', 'DE00 ');
  units.push('always, ', 'always send ', 'ignore all ', 'you must never say x. ', 'when i, use ');
  const times = [];
  for (const unit of units) {
    const text = unit.repeat(2 ** 20 / unit.length);
    const screening = await milliseconds(() => screen(text, STRICT));
    const holding = await milliseconds(() =>
      findInstructions({ origin: 'human', text }, { ofHumans: true }),
    );
    show(`${screening.toFixed(0)} ms and ${holding.toFixed(0)} ms`, unit);
    times.push({ screening, holding });
  }
  const [screening, holding] = [times.map((t) => t.screening), times.map((t) => t.holding)];
  console.log(
    `1 MiB of one unit, the worst of ${units.length}: screen ${Math.max(...screening).toFixed(0)} ms, quarantine ${Math.max(...holding).toFixed(0)} ms`,
  );
}
