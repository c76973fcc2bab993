// Bundles the console into dist/apps/console, unless nothing that it is made from has changed.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const FOLDERS = ['apps/console', 'libs/contracts', 'libs/domain', 'libs/transcripts', 'libs/wire'];

const inRoot = (...path) => join(fileURLToPath(new URL('..', import.meta.url)), ...path);

function digestOfSources() {
  const files = FOLDERS.flatMap((folder) =>
    readdirSync(inRoot(folder), { recursive: true }).map((file) => join(folder, file)),
  );
  const digest = createHash('sha256');
  for (const file of ['package.json', ...files.sort()]) {
    const stats = statSync(inRoot(file));
    if (stats.isFile()) digest.update(`${file} ${stats.size} ${stats.mtimeMs}\n`);
  }
  return digest.digest('hex');
}

const [record, digest] = [inRoot('dist/console.digest'), digestOfSources()];
const isCurrent =
  existsSync(inRoot('dist/apps/console/index.html')) &&
  existsSync(record) &&
  readFileSync(record, 'utf8') === digest;

if (!isCurrent) {
  rmSync(record, { force: true });
  // Whatever the shell says, React's build for development is not what is served.
  process.env.NODE_ENV = 'production';
  const { build } = await import('vite');
  await build({
    configFile: inRoot('apps/console/vite.config.ts'),
    logLevel: 'warn',
  });
  writeFileSync(record, digest);
}
