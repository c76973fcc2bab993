import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { SetupError } from '#settings';
import { messageOf } from '#telemetry';
import { lockDataFolder } from './data-folder.js';

const SOCKET_NAME: string = '.s.PGSQL.5432';
/** The path of a Unix socket has room for about a hundred bytes. */
const MAX_SOCKET_DIRECTORY_BYTES: number = 85;

export interface EmbeddedServer {
  readonly socketDirectory: string;
  stop(): Promise<void>;
}

/** PostgreSQL in this process, behind a private socket. If its thread dies, the process does. */
export async function startEmbeddedServer(folder: string): Promise<EmbeddedServer> {
  const unlock = lockDataFolder(folder);
  const socketDirectory = privateSocketDirectory(folder);
  const release = (): void => {
    rmSync(socketDirectory, { recursive: true, force: true });
    unlock();
  };
  const worker = new Worker(createRequire(import.meta.url).resolve('#workers/pglite'), {
    execArgv: [],
    workerData: { directory: join(folder, 'postgres'), socket: join(socketDirectory, SOCKET_NAME) },
  });
  try {
    await once(worker, 'message');
  } catch (error) {
    release();
    throw new SetupError(`Cannot open the database in ${folder}: ${messageOf(error)}`, {
      cause: error,
    });
  }
  return {
    socketDirectory,
    async stop() {
      worker.postMessage('close');
      await once(worker, 'message');
      await worker.terminate();
      release();
    },
  };
}

function privateSocketDirectory(folder: string): string {
  const inside = join(folder, 'socket');
  if (Buffer.byteLength(inside) > MAX_SOCKET_DIRECTORY_BYTES) {
    return mkdtempSync(join(tmpdir(), 'annals-'));
  }
  rmSync(inside, { recursive: true, force: true });
  mkdirSync(inside, { mode: 0o700 });
  return inside;
}
