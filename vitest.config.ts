import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import { z } from 'zod';

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

const { paths } = z
  .object({ compilerOptions: z.object({ paths: z.record(z.string(), z.tuple([z.string()])) }) })
  .parse(JSON.parse(readFileSync(here('tsconfig.base.json'), 'utf8'))).compilerOptions;

/** Left to itself, Vite would follow package.json's `imports` to the last build. */
const alias = Object.fromEntries(Object.entries(paths).map(([name, [path]]) => [name, here(path)]));

export default defineConfig({
  resolve: { alias },
  test: {
    root: here('.'),
    include: ['{apps,libs,test}/**/*.test.ts'],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    maxWorkers: '100%',
    expect: { poll: { timeout: 60_000, interval: 100 } },
  },
});
