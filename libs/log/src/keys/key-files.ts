import { randomBytes } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { syncPath } from '../database/sync-path.js';
import { Key } from './key.js';

const RETIRED: RegExp = /^master\.key\.[0-9a-f]{8}\.old$/;

/** An embedded store's master.key, and beside it those that rotations have retired. */
export class KeyFiles {
  readonly path: string;

  constructor(private readonly folder: string) {
    this.path = join(folder, 'master.key');
  }

  current(): string | null {
    return existsSync(this.path) ? secretIn(this.path) : null;
  }

  retired(): string[] {
    const names = existsSync(this.folder) ? readdirSync(this.folder) : [];
    return names
      .filter((name) => RETIRED.test(name))
      .map((name) => secretIn(join(this.folder, name)));
  }

  /** Puts a new key in the current one's place, and returns it. */
  renew(): string {
    const secret = randomBytes(32).toString('base64');
    this.write(this.path, secret);
    return secret;
  }

  /** Returns where it is kept. The file is named for the key, so doing this twice does no harm. */
  retire(secret: string): string {
    const path = `${this.path}.${new Key(secret).header.toString('hex', 1)}.old`;
    this.write(path, secret);
    return path;
  }

  private write(path: string, secret: string): void {
    writeFileSync(`${path}.new`, `${secret}\n`, { mode: 0o600 });
    syncPath(`${path}.new`);
    renameSync(`${path}.new`, path);
    syncPath(this.folder);
  }
}

function secretIn(path: string): string {
  return readFileSync(path, 'utf8').trim();
}
