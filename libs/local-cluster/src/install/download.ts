import { createHash } from 'node:crypto';
import { mkdir, open } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { SetupError } from '#settings';
import type { Artifact } from './artifacts.js';

const MAVEN_CENTRAL: string = 'https://repo.maven.apache.org/maven2';
const STALL_MS: number = 60_000;
const ATTEMPTS: number = 3;

/** Fetches a file into the folder, checks it, and returns its path. */
export async function download(
  [path, sha256]: Artifact,
  folder: string,
  signal?: AbortSignal,
): Promise<string> {
  const { ANNALS_MAVEN_URL: mirror = '' } = process.env;
  const url = `${mirror === '' ? MAVEN_CENTRAL : mirror.replace(/\/$/, '')}/${path}`;
  const file = join(folder, basename(path));
  await mkdir(folder, { recursive: true });
  for (let attempt = 1; ; attempt++) {
    try {
      const found = await fetchTo(url, file, signal);
      if (found !== sha256) throw new Error(`its SHA-256 is ${found}, not ${sha256}`);
      return file;
    } catch (error) {
      signal?.throwIfAborted();
      if (attempt === ATTEMPTS) {
        throw new SetupError(
          `Could not download ${url}: ${reasonOf(error)}. ANNALS_MAVEN_URL can name a mirror of Maven Central.`,
        );
      }
      await sleep(attempt * 300, undefined, { signal });
    }
  }
}

/** Returns the SHA-256 of what came. */
async function fetchTo(url: string, path: string, signal?: AbortSignal): Promise<string> {
  const file = await open(path, 'w');
  const stalled = new AbortController();
  const timer = setTimeout(() => {
    stalled.abort(new Error('the transfer stalled'));
  }, STALL_MS);
  try {
    const response = await fetch(url, {
      signal: AbortSignal.any([stalled.signal, ...(signal ? [signal] : [])]),
    });
    if (!response.ok || !response.body) {
      await response.body?.cancel();
      throw new Error(`the server answered ${response.status}`);
    }
    const hash = createHash('sha256');
    const body: AsyncIterable<Uint8Array> = response.body;
    for await (const bytes of body) {
      hash.update(bytes);
      await file.appendFile(bytes);
      timer.refresh();
    }
    await file.sync();
    return hash.digest('hex');
  } finally {
    clearTimeout(timer);
    await file.close();
  }
}

/** `fetch` says only "fetch failed", and keeps the reason as the cause. */
function reasonOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return error.cause === undefined ? error.message : reasonOf(error.cause);
}
