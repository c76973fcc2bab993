import { closeSync, mkdirSync, openSync } from 'node:fs';
import { join } from 'node:path';
import { tryLock } from 'fs-native-extensions';
import { SetupError } from '#settings';
import { messageOf } from '#telemetry';

export class FolderInUseError extends SetupError {
  constructor(folder: string) {
    super(
      `Another Annals process is using ${folder}. Stop it, or set ANNALS_DATA_DIR to another folder.`,
    );
  }
}

/**
 * Takes the folder for this process alone, and returns how to give it back. The lock is the
 * operating system's, so it cannot outlive its holder.
 */
export function lockDataFolder(folder: string): () => void {
  const descriptor = openLockFile(folder);
  if (tryLock(descriptor)) {
    return () => {
      closeSync(descriptor);
    };
  }
  closeSync(descriptor);
  throw new FolderInUseError(folder);
}

function openLockFile(folder: string): number {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    return openSync(join(folder, 'lock'), 'a+', 0o600);
  } catch (error) {
    throw new SetupError(`ANNALS_DATA_DIR: cannot use ${folder}: ${messageOf(error)}`);
  }
}
