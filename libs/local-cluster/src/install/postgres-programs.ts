import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Progress } from '../progress.js';
import { installFromConda } from './conda.js';
import { allOnPath, foldersIn } from './path.js';

/**
 * The folder of `initdb` and `postgres`, installed if there is none. Only the major version that
 * made a data folder can open it.
 */
export async function findPostgres(dataFolder: string, progress: Progress = {}): Promise<string> {
  const mark = join(dataFolder, 'PG_VERSION');
  const major = existsSync(mark) ? readFileSync(mark, 'utf8').trim() : null;
  const found = [
    ...allOnPath('initdb').map((program) => dirname(realpathSync(program))),
    ...foldersIn('/usr/lib/postgresql').map((version) => join(version, 'bin')),
  ].find((folder) => {
    const version = majorIn(folder);
    return version !== undefined && (major === null || version === major);
  });
  if (found !== undefined) return found;

  const advice =
    `The server programs of PostgreSQL${major === null ? '' : ` ${major}`} are neither on the PATH nor in /usr/lib/postgresql. ` +
    'Install them (`apt install postgresql`, `brew install postgresql`) or set DATABASE_URL.';
  const version = major ?? '18';
  return join(await installFromConda({ name: 'postgresql', version, advice }, progress), 'bin');
}

function majorIn(folder: string): string | undefined {
  const { status, stdout } = spawnSync(join(folder, 'postgres'), ['--version'], {
    encoding: 'utf8',
  });
  return status === 0 ? /\) (\d+)/.exec(stdout)?.[1] : undefined;
}
