// Bundles the built programs into dist/bundle, unless it is current. Loading their 3,000 modules one
// by one takes Node longer than all the rest of a start. The package and the image have no bundle.
import { existsSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const at = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const changedAt = (path) => statSync(at(path), { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** These find files beside their own, are patched as they load, or are loaded only when needed. */
const APART = [
  /^@(elastic|electric-sql|huggingface|modelcontextprotocol|opentelemetry|secretlint)\//,
  /^(fs-native-extensions|kafkajs|lz4-napi|onnxruntime-node|pg|pino|swagger-ui-dist)($|\/)/,
];
const STAMP = 'dist/bundle/stamp';
const SOURCES = ['dist/build.tsbuildinfo', 'package-lock.json', 'scripts/bundle.js'];

if (SOURCES.some((source) => changedAt(source) > changedAt(STAMP))) {
  const mains = readdirSync(at('apps'))
    .map((app) => [app, at(`dist/apps/${app}/src/main.js`)])
    .filter(([, main]) => existsSync(main));
  const { build } = await import('rolldown');
  await build({
    input: {
      ...Object.fromEntries(mains),
      'throw-away-main': at('dist/apps/cli/src/commands/eval/throw-away-main.js'),
    },
    platform: 'node',
    external: APART,
    treeshake: false,
    // Nest and TypeORM name many optional packages, which are not installed.
    checks: { unresolvedImport: false },
    output: { dir: at('dist/bundle'), cleanDir: true, keepNames: true, strictExecutionOrder: true },
  });
  writeFileSync(at(STAMP), '');
}
