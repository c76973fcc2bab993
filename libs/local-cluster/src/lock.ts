import { closeSync, openSync } from 'node:fs';
import { tryLock } from 'fs-native-extensions';

/**
 * Returns how to unlock, or null if another holds the file. The lock is the operating system's, so
 * it cannot outlive its holder.
 */
export function lockFile(path: string): (() => void) | null {
  const descriptor = openSync(path, 'a+', 0o600);
  const unlock = (): void => {
    closeSync(descriptor);
  };
  if (tryLock(descriptor)) return unlock;
  unlock();
  return null;
}
