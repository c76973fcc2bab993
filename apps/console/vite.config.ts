import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

export default defineConfig({
  root: here('.'),
  // So that it also works under a proxy's prefix.
  base: './',
  resolve: {
    alias: [
      {
        find: /^#(contracts|domain|transcripts|wire)$/,
        replacement: here('../../libs/$1/src/index.ts'),
      },
      { find: /^csv-parse(\/sync)?$/, replacement: 'csv-parse/browser/esm$1' },
      { find: /^node:(crypto|util)$/, replacement: here('src/ingest/without-node.ts') },
    ],
  },
  build: {
    outDir: here('../../dist/apps/console'),
    emptyOutDir: true,
    // The page's policy allows no data: URL.
    assetsInlineLimit: 0,
    cssTarget: ['chrome123', 'firefox120', 'safari17.5'],
    reportCompressedSize: false,
    chunkSizeWarningLimit: 600,
    license: { fileName: 'licenses.md' },
    rolldownOptions: {
      // The libraries' indexes export much that the console does not use, such as the domain's lexicons.
      treeshake: {
        moduleSideEffects: [{ test: /[\\/]libs[\\/]\w+[\\/]src[\\/]/, sideEffects: false }],
      },
      checks: { moduleLevelDirective: false },
    },
  },
});
