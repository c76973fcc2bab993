/** How many true facts the code verifier passes, and how many changed ones it catches. */
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { checkCandidate } from '#domain';
import { casesOf, readProfiles } from './verifier/cases.js';
import type { Case } from './verifier/cases.js';

/** The rules were developed on the first profiles, and the rest are only scored. */
const DEVELOPMENT_PROFILES = 3;
/** The changes to what a fact says, each with the checks that should name it. */
const RIGHT_CHECKS: Record<string, string[]> = {
  person: ['entity', 'relation'],
  number: ['number', 'time'],
  date: ['time'],
  polarity: ['polarity'],
};
/** What leniency towards a paraphrase's own words costs. They are counted apart from the four. */
const OTHER_CHANGES = ['thing', 'citation'];

const share = (part: unknown[], whole: unknown[]) =>
  Number((part.length / whole.length).toFixed(3));

function report(title: string, cases: Case[]) {
  const judged = cases.map(({ kind, fact, candidate, turns }) => {
    const start = performance.now();
    const verdict = checkCandidate(candidate, turns);
    const check = verdict.outcome === 'pass' ? null : verdict.check;
    return { kind, check, fact, ms: performance.now() - start };
  });
  const facts = judged.filter(({ kind }) => kind === 'true');
  const passed = facts.filter(({ check }) => check === null);
  // A copy whose fact fails anyway says little when it is caught.
  const fair = new Set(passed.map(({ fact }) => fact));
  const caught = (copies: typeof judged) =>
    share(
      copies.filter(({ check }) => check !== null),
      copies,
    );
  const row = (...kinds: string[]) => {
    const all = judged.filter(({ kind }) => kinds.includes(kind));
    const copies = all.filter(({ fact }) => fair.has(fact));
    const named = copies.filter(({ kind, check }) => RIGHT_CHECKS[kind]?.includes(check ?? ''));
    return {
      'all copies': all.length,
      'caught of all': caught(all),
      'copies of facts that pass': copies.length,
      caught: caught(copies),
      ...(kinds[0]! in RIGHT_CHECKS && { 'by the right check': share(named, copies) }),
    };
  };
  const rows = (kinds: string[]) => Object.fromEntries(kinds.map((kind) => [kind, row(kind)]));
  const times = judged.map(({ ms }) => ms).sort((a, b) => a - b);
  const percentile = (rank: number) => times[Math.floor(times.length * rank)]!.toFixed(1);
  const failures: Record<string, number> = {};
  for (const { check } of facts) if (check !== null) failures[check] = (failures[check] ?? 0) + 1;

  console.log(`\n${title}: ${share(passed, facts)} of ${facts.length} true facts pass`);
  console.log(`The rest fail: ${JSON.stringify(failures)}`);
  console.log(`A candidate takes ${percentile(0.5)} ms (median), ${percentile(0.95)} ms (p95)`);
  const four = Object.keys(RIGHT_CHECKS);
  console.table({ ...rows(four), 'these four': row(...four), ...rows(OTHER_CHANGES) });
}

/** The same candidates, each with its cited message buried in 1 MiB of other text. */
function buried({ candidate, turns, ...rest }: Case): Case {
  const filler = 'Nothing much happened here. '.repeat(18_724);
  const cited = new Set(candidate.citations.map(({ messageId }) => messageId));
  const padded = turns.map((turn) =>
    cited.has(turn.id) ? { ...turn, text: `${filler}${turn.text} ${filler}` } : turn,
  );
  return { ...rest, candidate, turns: padded };
}

function reportLongMessages(cases: Case[]) {
  const times = cases.map((one) => {
    const { candidate, turns } = buried(one);
    const start = performance.now();
    checkCandidate(candidate, turns);
    return performance.now() - start;
  });
  const median = times.sort((a, b) => a - b)[Math.floor(times.length / 2)]!;
  console.log(`\nIn a message of 1 MiB a candidate takes ${median.toFixed(1)} ms (median)`);
}

const defaultPath = fileURLToPath(new URL('../../../shared/data/locomo.jsonl.gz', import.meta.url));
const { values, positionals } = parseArgs({
  options: { development: { type: 'boolean' } },
  allowPositionals: true,
});
const profiles = readProfiles(positionals[0] ?? defaultPath);
report('Development profiles', profiles.slice(0, DEVELOPMENT_PROFILES).flatMap(casesOf));
// While working on the rules, leave the held-out profiles unseen.
if (!values.development) {
  report('Held-out profiles', profiles.slice(DEVELOPMENT_PROFILES).flatMap(casesOf));
  reportLongMessages(casesOf(profiles[0]!).slice(0, 200));
}
