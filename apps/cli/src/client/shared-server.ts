import { spawn } from 'node:child_process';
import { closeSync, fstatSync, mkdirSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { Environment, Settings } from '#settings';
import { CommandError, type Connection } from './client.js';
import { failure } from './files.js';
import { findServer } from './find-server.js';
import { isAnnalsAt, overHttp } from './over-http.js';

const PATIENCE_MS: number = 120_000;
const LOOK_MS: number = 200;
const FOLDER_IN_USE: string = 'Another Annals process is using';

/**
 * The data folder's server, which is started whenever there is none. Several may start one at once:
 * the folder's lock lets one live, and all find that one by its address file.
 */
export function sharedServer(settings: Settings, environment: Environment): Connection {
  let finding: Promise<string> | null = null;
  let url: string | null = null;
  const keepAlive = setInterval(
    () => {
      if (url !== null) void isAnnalsAt(url);
    },
    (settings.ANNALS_IDLE_SECONDS * 1000) / 3,
  ).unref();
  return {
    async send(request) {
      finding ??= findOrStart(settings, environment).finally(() => (finding = null));
      url = await finding;
      return overHttp(url).send(request);
    },
    close() {
      clearInterval(keepAlive);
      return Promise.resolve();
    },
  };
}

async function findOrStart(settings: Settings, environment: Environment): Promise<string> {
  const log = join(settings.ANNALS_DATA_DIR, 'server.log');
  let attempt: Attempt | null = null;
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline;) {
    const url = await findServer(settings, environment);
    if (url !== null) return url;
    const lastWords = attempt?.lastWords() ?? null;
    if (lastWords !== null && !lastWords.includes(FOLDER_IN_USE))
      throw new CommandError(`The server did not start, and wrote this in ${log}:\n${lastWords}`);
    if (attempt === null || lastWords !== null) attempt = start(settings, environment, log);
    await setTimeout(LOOK_MS);
  }
  throw new CommandError(`No server answers for ${settings.ANNALS_DATA_DIR}. See ${log}.`);
}

interface Attempt {
  /** Null while it runs. */
  lastWords(): string | null;
}

function start(settings: Settings, environment: Environment, log: string): Attempt {
  const output = openLog(settings.ANNALS_DATA_DIR, log);
  const { size: before } = fstatSync(output);
  // On the usual port, a store that was named would pass for the usual store.
  const port = environment.ANNALS_PORT ?? (environment.ANNALS_DATA_DIR ? '0' : '');
  const child = spawn(process.execPath, [...process.argv.slice(1, 2), 'serve', '--while-used'], {
    env: { ...environment, ANNALS_PORT: port },
    detached: true,
    stdio: ['ignore', output, output],
  });
  closeSync(output);
  child.unref();
  let hasEnded = false;
  for (const event of ['exit', 'error']) child.once(event, () => (hasEnded = true));
  return {
    lastWords: () => (hasEnded ? readFileSync(log).subarray(before).toString().trim() : null),
  };
}

function openLog(folder: string, log: string): number {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    return openSync(log, 'a', 0o600);
  } catch (error) {
    if (error instanceof Error) failure('write to', log)(error);
    throw error;
  }
}
