import { createHash, randomUUID } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { mkdir, open, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { withDeadline } from '../deadline.js';

const STALL_MS: number = 30_000;

export async function digestOf(path: string): Promise<string> {
  const hash = createHash('sha256');
  for await (const bytes of createReadStream(path)) if (bytes instanceof Buffer) hash.update(bytes);
  return hash.digest('hex');
}

/** Whether the file is there, and still what was written. */
export async function isIntact(path: string): Promise<boolean> {
  try {
    return (await readFile(`${path}.sha256`, 'utf8')) === (await digestOf(path));
  } catch {
    return false;
  }
}

export class DownloadRefused extends Error {
  readonly status: number;

  constructor(status: number) {
    super(`the hub answered ${status}`);
    this.status = status;
  }
}

/** Has `write` fill a private name and then renames, so that no process ever sees half a file. */
export async function writeWhole(
  path: string,
  write: (partial: string) => Promise<void>,
): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  const partial = `${path}.${randomUUID()}.partial`;
  try {
    await write(partial);
    await writeFile(`${partial}.sha256`, await digestOf(partial));
    await rename(`${partial}.sha256`, `${path}.sha256`);
    await rename(partial, path);
  } finally {
    await discard(partial);
  }
}

export async function discard(path: string): Promise<void> {
  await rm(path, { force: true });
  await rm(`${path}.sha256`, { force: true });
}

export async function download(
  url: string,
  path: string,
  options: { signal?: AbortSignal; stallMs?: number } = {},
): Promise<void> {
  await writeWhole(path, (partial) =>
    withDeadline(options.stallMs ?? STALL_MS, options.signal, (signal, extend) =>
      fetchTo(url, partial, signal, extend),
    ),
  );
}

async function fetchTo(
  url: string,
  path: string,
  signal: AbortSignal,
  onProgress: () => void,
): Promise<void> {
  const response = await fetch(url, { signal });
  const isPage = response.headers.get('content-type')?.includes('text/html') ?? false;
  if (!response.ok || !response.body || isPage) {
    await response.body?.cancel();
    // A captive portal or a proxy answers 200 with a page, which must not be cached as the model.
    throw response.ok ? new Error('a web page came instead') : new DownloadRefused(response.status);
  }
  const body: AsyncIterable<Uint8Array> = response.body;
  const file = await open(path, 'w');
  try {
    for await (const bytes of body) {
      await file.appendFile(bytes);
      onProgress();
    }
  } finally {
    await file.close();
  }
}
