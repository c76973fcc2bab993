// Installs and builds whatever is not current. It needs only Node, so it runs in a fresh clone.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const root = new URL('..', import.meta.url);

function packagesIn(lockFile) {
  const file = new URL(lockFile, root);
  return existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')).packages : {};
}

/** npm keeps a record of what it has installed, in the form of the lock file. */
function isInstalled() {
  const installed = packagesIn('node_modules/.package-lock.json');
  return Object.entries(packagesIn('package-lock.json')).every(
    ([path, { version, optional }]) =>
      path === '' || optional || installed[path]?.version === version,
  );
}

function run(command, ...args) {
  const { status, error } = spawnSync(command, args, {
    cwd: fileURLToPath(root),
    stdio: ['ignore', 2, 2],
  });
  if (status === 0) return;
  console.error(
    `Set-up stopped at: ${command} ${args.join(' ')}${error ? ` (${error.message})` : ''}`,
  );
  process.exit(status ?? 1);
}

if (!isInstalled()) {
  console.error('Installing packages...');
  run('npm', 'ci', '--include=dev', '--ignore-scripts', '--no-audit', '--loglevel=error');
}
if (!existsSync(new URL('dist', root))) console.error('Building...');
run(process.execPath, 'node_modules/typescript-native/bin/tsc', '--build', 'tsconfig.build.json');
run(process.execPath, 'scripts/bundle.js');
run(process.execPath, 'scripts/build-console.js');
