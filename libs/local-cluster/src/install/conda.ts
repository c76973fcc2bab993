import { join } from 'node:path';
import { SetupError } from '#settings';
import { run } from '../process/child.js';
import type { Progress } from '../progress.js';
import { cached, cacheFolder, inCache } from './cache.js';
import { onPath } from './path.js';

export interface Prerequisite {
  /** Its package on conda-forge. */
  readonly name: string;
  readonly version: string;
  /** What is missing and how to get it, for a machine without micromamba. */
  readonly advice: string;
}

/** Returns the environment's folder. */
export async function installFromConda(
  { name, version, advice }: Prerequisite,
  progress: Progress,
): Promise<string> {
  const entry = `${name}-${version}`;
  const program = onPath('micromamba');
  if (program === undefined) {
    const found = inCache(entry);
    if (found !== null) return found;
    throw new SetupError(`${advice} With micromamba on the PATH, Annals installs it by itself.`);
  }
  return cached(entry, progress, async (folder) => {
    progress.report?.(`Installing ${name} ${version} from conda-forge into ${folder}`);
    const where = ['--root-prefix', join(cacheFolder(), 'micromamba'), '--prefix', folder];
    const what = ['--override-channels', '--channel', 'conda-forge', `${name}=${version}`];
    const args = ['create', '--yes', '--quiet', ...where, ...what];
    await run(`install ${name}`, { program, args }, progress.signal);
  });
}
