/**
 * Fits the ranking weights, and scores them and each part of recall on profiles left out of the fit.
 *
 *   npm run bench:fit -- [FILE ...] [--ablate] [--write] [--keep FOLDER] [--only VARIANT]
 */
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { groupBy, WEIGHTS } from '#domain';
import { mean, recallAt } from '#eval';
import { removeTemporaryFolders, ROOT, temporaryFolder } from '../support/stores.js';
import { compoundOf } from './fit/compound.js';
import { loadProfiles, type Profile } from './fit/corpus.js';
import { crossValidate, type Fit } from './fit/cross-validate.js';
import { RememberedModels } from './fit/models.js';
import { placeOf, recall, type Variant } from './fit/trial.js';
import { writeTwoStepSet } from './fit/two-step.js';

const LEVELS: Record<string, Variant> = { medium: {}, high: { level: 'high' } };
const ABLATIONS: Record<string, Variant> = {
  low: { level: 'low' },
  'without memoryText': { wordless: 'memory' },
  'without messageText': { wordless: 'message' },
  'without topicKey': { request: { keys: [] } },
  'without vector': { request: { queryVector: null } },
  'without time': { request: { dates: [] } },
  'without graph': { request: { hops: 0 } },
  'without splitting': { unsplit: true },
  'without surroundings': {
    muted: [
      ...([
        'memoryMeaning',
        'exchangeCoverage',
        'passageCoverage',
        'sessionCoverage',
        'sessionMeaning',
      ] as const),
      ...([
        'questionWords',
        'questionMeaning',
        'wordsBefore',
        'meaningAfter',
        'meaningNearby',
        'scattered',
      ] as const),
    ],
  },
  'with hypothesis': { recast: true },
  'by reciprocal ranks': { fusion: 'rrf' },
};

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    ablate: { type: 'boolean' },
    write: { type: 'boolean' },
    keep: { type: 'string' },
    only: { type: 'string', multiple: true },
  },
});
const usual = ['locomo', 'longmemeval'].map((set) => join(ROOT, `../shared/data/${set}.jsonl.gz`));
const variants = Object.entries({ ...LEVELS, ...ABLATIONS }).filter(([name]) =>
  values.only ? values.only.includes(name) : values.ablate || name in LEVELS,
);
const folder = values.keep ?? temporaryFolder();
mkdirSync(folder, { recursive: true });
const models = new RememberedModels(folder);

async function score(profiles: Profile[], variant: Variant, fit: Fit) {
  const recalls = [];
  for (const profile of profiles) {
    for (const question of profile.questions) {
      const results = await recall(question, profile, variant, fit.without(profile), models);
      const cited = [...new Set(results.flatMap(({ id }) => profile.citedBy(id)))];
      const found = recallAt(
        10,
        cited,
        question.evidence.map(({ id }) => id),
      );
      recalls.push({ set: profile.set, found });
      if (question.evidence.length > 1 && profile.set === profiles[0]!.set)
        recalls.push({ set: 'of those, several messages', found });
    }
  }
  const bySet = [...groupBy(recalls, ({ set }) => set)];
  return bySet.map(
    ([set, all]) => `${set} ${mean(all.map(({ found }) => found))!.toFixed(3)} (${all.length})`,
  );
}

function writeWeights(plain: number[], reranked: number[]) {
  const file = join(ROOT, 'libs/domain/src/recall/weights.ts');
  const lines = Object.keys(WEIGHTS.fitted).map((name) => {
    const pair = [plain, reranked].map((weights) => Number(weights[placeOf(name)]!.toFixed(2)));
    return `    ${name}: [${pair.join(', ')}],\n`;
  });
  writeFileSync(
    file,
    readFileSync(file, 'utf8').replace(/(?<=fitted: \{\n)[^}]*/, `${lines.join('')}  `),
  );
}

try {
  const fitted = await loadProfiles(positionals.length > 0 ? positionals : usual, folder);
  const onlyScored = [
    ...(await loadProfiles([writeTwoStepSet(folder)], folder)),
    compoundOf(fitted[0]!),
  ];
  const fits = new Map<string, Fit>();
  console.log('Evidence recall@10, each profile by weights that were not fitted to it');
  for (const [name, variant] of variants) {
    const fit = await crossValidate(fitted, variant, models);
    fits.set(name, fit);
    console.log(
      `${name.padEnd(22)}${(await score([...fitted, ...onlyScored], variant, fit)).join('; ')}`,
    );
  }
  if (values.write) {
    const [plain, reranked] = [fits.get('medium')?.all.plain, fits.get('high')?.all.reranked];
    if (!plain || !reranked) throw new Error('--write needs both medium and high.');
    writeWeights(plain, reranked);
  }
} finally {
  await models.close();
  removeTemporaryFolders();
}
