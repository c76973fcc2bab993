import { existsSync, mkdirSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { lockFile } from '../lock.js';
import { run } from '../process/child.js';
import type { Progress } from '../progress.js';

const MARK: string = '.complete';

export function cacheFolder(): string {
  const { ANNALS_CACHE_DIR: chosen = '' } = process.env;
  return resolve(chosen === '' ? join(homedir(), '.cache', 'annals') : chosen);
}

export function inCache(name: string): string | null {
  const folder = join(cacheFolder(), name);
  return existsSync(join(folder, MARK)) ? realpathSync(folder) : null;
}

/**
 * The cache's folder of that name, filled by one process at a time. It counts only once it is
 * marked as complete: a rename would not do, because a conda environment cannot be moved.
 */
export async function cached(
  name: string,
  { signal }: Progress,
  fill: (folder: string) => Promise<void>,
): Promise<string> {
  const found = inCache(name);
  if (found !== null) return found;

  mkdirSync(cacheFolder(), { recursive: true });
  const folder = join(realpathSync(cacheFolder()), name);
  let unlock;
  while (!(unlock = lockFile(`${folder}.lock`))) await sleep(200, undefined, { signal });
  try {
    if (inCache(name) !== null) return folder;
    rmSync(folder, { recursive: true, force: true });
    await fill(folder);
    // These are public programs, and root runs them as another user, whatever its umask.
    await run(`share ${folder}`, { program: 'chmod', args: ['-R', 'a+rX', folder] }, signal);
    writeFileSync(join(folder, MARK), '');
    return folder;
  } finally {
    unlock();
  }
}
