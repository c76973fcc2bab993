import { randomUUID } from 'node:crypto';
import { type FileHandle, open, rename, rm, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { CommandError } from './client.js';

export type Bytes = AsyncIterable<Uint8Array>;

/** In place of a file's name. */
export const STANDARD_STREAM: string = '-';

export async function openToRead(path: string): Promise<FileHandle> {
  if ((await stat(path).catch(failure('read', path))).isDirectory())
    throw new CommandError(`${path} is a folder. Name a file.`);
  return open(path).catch(failure('read', path));
}

/**
 * `read` must pull all of the bytes, and throw unless they are whole. Only then does the file take
 * its name, so a failure leaves what was there before.
 */
export async function saveWhole<Result>(
  path: string,
  fetch: () => Promise<Bytes>,
  read: (bytes: Bytes) => Promise<Result>,
): Promise<Result> {
  if (path === STANDARD_STREAM) return read(copiedTo(writeToOutput, await fetch()));
  if ((await stat(path).catch(() => null))?.isFile() === false)
    throw new CommandError(`${path} is not a plain file. Name one, or - for standard output.`);
  const draft = `${path}.${randomUUID().slice(0, 8)}.part`;
  const cannotWrite = failure('write', path);
  const file = await open(draft, 'wx', 0o600).catch(cannotWrite);
  try {
    const result = await read(
      copiedTo((chunk) => file.writeFile(chunk).catch(cannotWrite), await fetch()),
    );
    await file.sync().catch(cannotWrite);
    await rename(draft, path).catch(cannotWrite);
    const folder = await open(dirname(path));
    await folder.sync().finally(() => folder.close());
    return result;
  } finally {
    await file.close();
    await rm(draft, { force: true });
  }
}

async function* copiedTo(write: (chunk: Uint8Array) => Promise<void>, bytes: Bytes): Bytes {
  for await (const chunk of bytes) {
    await write(chunk);
    yield chunk;
  }
}

function writeToOutput(chunk: Uint8Array): Promise<void> {
  return new Promise((resolve, reject) => {
    process.stdout.write(chunk, (error) => {
      if (error) reject(new CommandError('Standard output was closed before the end.'));
      else resolve();
    });
  });
}

export function failure(verb: string, path: string): (error: NodeJS.ErrnoException) => never {
  return ({ errno = 0, message }) => {
    throw new CommandError(
      `Cannot ${verb} ${path}: ${getSystemErrorMap().get(errno)?.[1] ?? message}.`,
    );
  };
}

/** Says of which file a fault in a line is. */
export async function namingFile<Result>(name: string, reading: Promise<Result>): Promise<Result> {
  try {
    return await reading;
  } catch (error) {
    const { LineError } = await import('#log');
    throw error instanceof LineError
      ? new CommandError(`${name}, line ${error.line}: ${error.fault}`)
      : error;
  }
}
