import { spawnSync } from 'node:child_process';
import { lchownSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { SetupError } from '#settings';
import { onPath } from '../install/path.js';
import type { Command } from './child.js';

const NOBODY: number = 65_534;
const AS_NOBODY: string[] = [`--reuid=${NOBODY}`, `--regid=${NOBODY}`, '--clear-groups'];

const isRoot = (): boolean => process.getuid?.() === 0;

/** Gives a server's folder to the user that `unprivileged` runs it as. */
export function handOver(folder: string): void {
  if (!isRoot()) return;
  lchownSync(folder, NOBODY, NOBODY);
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) handOver(path);
    else lchownSync(path, NOBODY, NOBODY);
  }
}

/**
 * PostgreSQL and Elasticsearch refuse to run as root, so root runs them as `nobody`, who must reach
 * `folders` even if they lie under one that is closed to others, such as root's home. No permission
 * changes: in a mount namespace of the command's own, an empty folder covers the closed one, and
 * only `folders` are mounted back into it.
 */
export function unprivileged(command: Command, folders: string[]): Command {
  if (!isRoot()) return command;
  if (!onPath('setpriv')) {
    throw new SetupError('As root this needs setpriv: install util-linux, or run as another user.');
  }
  const asNobody = (...options: string[]): string[] => [
    ...AS_NOBODY,
    ...options,
    command.program,
    ...command.args,
  ];
  const hidden = [...new Set(folders.map((folder) => realpathSync(folder)))]
    .filter((folder) => outermostClosed(folder) !== null)
    .sort();
  if (hidden.length === 0) return { ...command, program: 'setpriv', args: asNobody() };
  if (!mayMount()) return { ...command, program: 'setpriv', args: asNobody(...PAST_PERMISSIONS) };

  const script = ['sh', '-ec', uncover(hidden, command.cwd ?? '/'), 'sh'];
  return { ...command, program: 'unshare', args: ['--mount', ...script, 'setpriv', ...asNobody()] };
}

/** A container's root may not mount. There `nobody` keeps root's right to enter any folder. */
const PAST_PERMISSIONS: string[] = [
  '--securebits=+no_setuid_fixup',
  '--inh-caps=+dac_override',
  '--ambient-caps=+dac_override',
];

const mayMount = (): boolean => spawnSync('unshare', ['--mount', 'true']).status === 0;

function uncover(folders: string[], cwd: string): string {
  const closed = new Set(folders.flatMap((folder) => outermostClosed(folder) ?? []));
  const held = folders.map((folder, index) => ({ path: quoted(folder), descriptor: index + 3 }));
  return [
    'umask 022',
    ...held.map(({ path, descriptor }) => `exec ${descriptor}<${path}`),
    ...[...closed].map((folder) => `mount -t tmpfs -o mode=755 tmpfs ${quoted(folder)}`),
    ...held.flatMap(({ path, descriptor }) => [
      `mkdir -p ${path}`,
      `mount --no-canonicalize --bind /proc/self/fd/${descriptor} ${path}`,
      `exec ${descriptor}<&-`,
    ]),
    `cd ${quoted(cwd)}`,
    'exec "$@"',
  ].join('\n');
}

const quoted = (word: string): string => `'${word.replaceAll("'", `'\\''`)}'`;

function outermostClosed(path: string): string | null {
  const parent = dirname(path);
  if (parent === path) return null;
  return outermostClosed(parent) ?? ((statSync(parent).mode & 0o001) === 0 ? parent : null);
}
