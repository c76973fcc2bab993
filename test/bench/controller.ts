/**
 * The controller against fixed depths, on public questions replayed as episodes of one recall.
 *
 *   npm run bench:controller -- [FILE] [--keep FOLDER] [--score PROFILE ...] [--http 100]
 *
 * A success is all of a question's evidence served. The best fixed depth is the one with the highest
 * mean reward at the default token price. The controller learns on four fifths of the profiles, and
 * is scored on the rest, in turn. A seed is an order of the questions that it learns on.
 */
import { cpSync, mkdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { ControllerSettings } from '#contracts';
import { Bandit, WORTH } from '#domain';
import { type Case, openDataSet } from '#eval';
import { removeTemporaryFolders, ROOT, temporaryFolder } from '../support/stores.js';
import { agreementOverHttp } from './controller/over-http.js';
import { type Ranking, rankingsOf } from './controller/rankings.js';
import { type Caller, type Episode, episodeOf, learn, score } from './controller/replay.js';
import { Random } from './scale/random.js';

const DEPTHS = [1, 2, 3, 5, 7, 10, 15, 20];
const PRICES = [1.2, 0.6, 0.3, 0.15, 0.05, 0];
const SEEDS = [1, 2, 3, 4, 5];
const FOLDS = 5;
const SAVING = 0.15;
const DEFAULTS = ControllerSettings.parse({});

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    keep: { type: 'string' },
    score: { type: 'string', multiple: true },
    http: { type: 'string', default: '100' },
  },
});
const file = positionals[0] ?? join(ROOT, '../shared/data/locomo.jsonl.gz');
const folder = values.keep ?? temporaryFolder();
mkdirSync(folder, { recursive: true });
process.on('exit', removeTemporaryFolders);

const cases: Case[] = [];
for await (const each of (await openDataSet(file, {})).cases()) cases.push(each);
const rankings = await rankingsOf(cases, folder);
const foldOf = ({ profile }: Ranking) => cases.findIndex(({ name }) => name === profile) % FOLDS;
const scored = rankings.filter(({ profile }) => values.score?.includes(profile) ?? true);

function summaryOf(episodes: readonly Episode[]) {
  const mean = (of: (episode: Episode) => number) =>
    episodes.reduce((sum, episode) => sum + of(episode), 0) / episodes.length;
  const tokens = mean((each) => each.tokens);
  return {
    success: mean(({ outcome }) => Number(outcome === 'success')),
    tokens,
    reward: mean(({ outcome }) => WORTH[outcome]) - (DEFAULTS.tokenPrice * tokens) / 1000,
  };
}
type Summary = ReturnType<typeof summaryOf>;

function shuffled(all: readonly Ranking[], seed: number) {
  const random = new Random('controller', seed);
  const keys = new Map(all.map((each) => [each, random.next()]));
  return all.toSorted((a, b) => keys.get(a)! - keys.get(b)!);
}

/** For each seed, the episodes of the held-out questions, in the order of `scored`. */
function trial(tuning: Partial<ControllerSettings>, caller: Caller | null) {
  return SEEDS.map((seed) => {
    const bandits = Array.from({ length: FOLDS }, (_, fold) => {
      const bandit = new Bandit({ ...DEFAULTS, ...tuning });
      const others = rankings.filter((each) => foldOf(each) !== fold);
      if (caller && scored.some((each) => foldOf(each) === fold))
        learn(bandit, shuffled(others, seed), caller);
      return bandit;
    });
    return scored.flatMap((each) => score(bandits[foldOf(each)]!, [each]));
  });
}

const fixedAt = (depth: number) =>
  scored.map((each) => episodeOf(each, each.lines.slice(0, depth)));
const curve = Array.from({ length: 21 }, (_, depth) => summaryOf(fixedAt(depth)));

/** What a curve spends for such success, mixing two neighbours. Null if it never gets there. */
function tokensFor(success: number, points = curve) {
  const at = points.findIndex((point) => point.success >= success);
  const [below, above] = [points[at - 1], points[at]];
  if (!below || !above) return null;
  const share = (success - below.success) / (above.success - below.success);
  return below.tokens + share * (above.tokens - below.tokens);
}

const percent = (share: number) => `${(100 * share).toFixed(1)}%`;
const line = (name: string, { success, tokens, reward }: Summary, note = '') =>
  console.log(
    `  ${name.padEnd(32)}${success.toFixed(3)}${tokens.toFixed(0).padStart(9)}${reward.toFixed(3).padStart(9)}  ${note}`,
  );
function show(name: string, episodes: readonly Episode[]) {
  const summary = summaryOf(episodes);
  const needed = tokensFor(summary.success);
  line(name, summary, needed ? percent(1 - summary.tokens / needed) : 'above every depth');
}

console.log(`${basename(file)}: ${scored.length} questions scored, of ${rankings.length}`);
console.log(`${''.padEnd(32)}success   tokens   reward  saved at equal success`);
for (const depth of DEPTHS) line(`fixed depth ${depth}`, curve[depth]!);

const ON = { acts: true, reportsUse: true };
const runs = trial({}, ON);
show('controller', runs.flat());
for (const [at, run] of runs.entries()) show(`  seed ${SEEDS[at]}`, run);
show('with its priors alone', trial({}, null).flat());
show('taught in shadow mode', trial({}, { ...ON, acts: false }).flat());
show('taught by outcomes alone', trial({}, { ...ON, reportsUse: false }).flat());
show('exploration 1.4, rate 0.15', trial({ exploration: 1.4, rate: 0.15 }, ON).flat());
const byPrice = PRICES.map((tokenPrice) => {
  const episodes = (tokenPrice === DEFAULTS.tokenPrice ? runs : trial({ tokenPrice }, ON)).flat();
  show(`tokenPrice ${tokenPrice}`, episodes);
  return summaryOf(episodes);
});

const controller = summaryOf(runs.flat());
for (const measure of ['reward', 'success'] as const) {
  const depth = DEPTHS.reduce((a, b) => (curve[b]![measure] > curve[a]![measure] ? b : a));
  const best = curve[depth]!;
  const meets = ({ success, tokens }: Summary) =>
    success >= best.success && tokens <= (1 - SAVING) * best.tokens;
  // Paired by question, since the seeds share their questions.
  const differences = fixedAt(depth).map(
    (fixed, at) => summaryOf(runs.map((run) => run[at]!)).success - summaryOf([fixed]).success,
  );
  const gap = controller.success - best.success;
  const error = Math.hypot(...differences.map((each) => each - gap)) / differences.length;
  console.log(
    `Against depth ${depth}, the best by ${measure}: success ${gap.toFixed(3)} ± ${(1.96 * error).toFixed(3)}, ` +
      `${percent(1 - controller.tokens / best.tokens)} fewer tokens. Target ${meets(controller) ? 'met' : 'missed'}, ` +
      `and met by ${runs.map(summaryOf).filter(meets).length} of ${SEEDS.length} seeds.`,
  );
  const needed = tokensFor(best.success, [curve[0]!, ...byPrice]);
  console.log(
    needed === null
      ? '  At no price does it reach that success.'
      : `  Along its prices it reaches that success with ${percent(1 - needed / best.tokens)} fewer tokens.`,
  );
}

const slice = Number(values.http);
if (slice > 0) {
  // On a copy, so that the next run finds no feedback.
  const copy = temporaryFolder();
  cpSync(folder, copy, { recursive: true });
  const some = (isHeldOut: boolean) =>
    shuffled(rankings, 0)
      .filter((each) => (foldOf(each) === 0) === isHeldOut)
      .slice(0, slice);
  const asked = some(true);
  const same = await agreementOverHttp(copy, some(false), asked);
  console.log(`Over HTTP in mode on, ${same} of ${asked.length} replies are the replay's.`);
  if (same < asked.length) process.exitCode = 1;
}
