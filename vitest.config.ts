import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import {
  defineConfig,
  type TestProjectInlineConfiguration,
  type TestUserConfig,
} from 'vitest/config';
import { z } from 'zod';

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

const { paths } = z
  .object({ compilerOptions: z.object({ paths: z.record(z.string(), z.tuple([z.string()])) }) })
  .parse(JSON.parse(readFileSync(here('tsconfig.base.json'), 'utf8'))).compilerOptions;

/** Left to itself, Vite would follow package.json's `imports` to the last build. */
const alias = Object.fromEntries(Object.entries(paths).map(([name, [path]]) => [name, here(path)]));

const PATIENCE: TestUserConfig = {
  unstubEnvs: true,
  testTimeout: 120_000,
  hookTimeout: 120_000,
  expect: { poll: { timeout: 60_000, interval: 100 } },
};

const e2e = (...names: string[]): string[] => names.map((name) => `test/e2e/${name}.test.ts`);

/** These clear up when their file ends, or mock a module, so each needs a process of its own. */
const ON_A_STORE: string[] = [
  'test/{e2e,store}/*.test.ts',
  'test/release/releases.test.ts',
  'libs/log/**/open-pglite.test.ts',
];

function part(name: string, test: TestUserConfig): TestProjectInlineConfiguration {
  return { resolve: { alias }, test: { name, ...PATIENCE, ...test } };
}

/** Chosen by `--mode`. The default needs only Node; each of the others has a script of its own. */
const SUITES: Record<string, TestUserConfig> = {
  test: {
    projects: [
      part('on a store', { include: ON_A_STORE }),
      // Loading the libraries takes longer than most of these files' tests, so they share one load.
      part('units', {
        include: ['{apps,libs,test}/**/*.test.ts'],
        exclude: ON_A_STORE,
        isolate: false,
      }),
    ],
  },
  postgres: {
    // Other end-to-end tests meet PostgreSQL in the cluster suite, and crashes do in the fault suite.
    include: ['test/{postgres/*.suite,store/*.test}.ts', ...e2e('access-namespaces')],
    globalSetup: 'test/postgres/server.ts',
  },
  cluster: {
    globalSetup: 'test/cluster/servers.ts',
    projects: [
      part('adapters', { include: ['test/cluster/*.suite.ts'] }),
      // Seven processes take long to start, so they get the tests that most concern the gateway.
      part('a process a service', {
        include: e2e('access', 'transfer', 'working'),
        env: { TEST_SIZE: 'processes' },
      }),
      part('one process', {
        include: e2e(
          'recall',
          'versions',
          'embeddings',
          'erasure',
          'no-trace',
          'quarantine',
          'lifecycle',
        ),
        env: { TEST_SIZE: 'one' },
      }),
    ],
  },
  faults: { include: ['test/faults/*.suite.ts'], testTimeout: 3_600_000, maxWorkers: 1 },
  browser: {
    include: ['test/browser/*.suite.ts'],
    expect: { poll: { timeout: 15_000, interval: 50 } },
  },
  deploy: { include: ['test/deploy/*.suite.ts'], hookTimeout: 600_000 },
  api: { include: ['test/api/*.suite.ts'], testTimeout: 3_600_000, hookTimeout: 600_000 },
  manual: { include: ['test/manual/*.suite.ts'] },
  package: { include: ['test/package/*.suite.ts'], testTimeout: 600_000 },
  'real-model': { include: ['test/real-model/*.suite.ts'], testTimeout: 1_800_000, maxWorkers: 1 },
};

export default defineConfig(({ mode }) => ({
  resolve: { alias },
  test: { ...PATIENCE, maxWorkers: Math.min(availableParallelism(), 4), ...SUITES[mode] },
}));
