import { appendFileSync, mkdirSync, realpathSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Environment } from '#settings';
import type { Progress } from '../progress.js';

export interface ServerOptions extends Progress {
  /** Holds the server's data, settings and `server.log`. A later start goes on from what is there. */
  readonly folder: string;
}

export function makeFolder(folder: string): string {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  return realpathSync(folder);
}

/** Starts the folder's log afresh, and returns how to add a line. */
export function logIn(folder: string): (line: string) => void {
  const file = join(folder, 'server.log');
  writeFileSync(file, '');
  return (line) => {
    try {
      appendFileSync(file, `${line}\n`);
    } catch {
      // A full disk or a deleted folder is no reason to lose hold of the server.
    }
  };
}

/** A server gets none of the user's keys, and no stray PGPORT or JAVA_TOOL_OPTIONS. */
export function serverEnvironment(more: Environment = {}): Environment {
  return { PATH: process.env.PATH, LC_ALL: 'C.UTF-8', ...more };
}
