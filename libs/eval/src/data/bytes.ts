import { createReadStream } from 'node:fs';
import { open, stat } from 'node:fs/promises';
import { pipeline, Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { getSystemErrorMap } from 'node:util';
import { createGunzip } from 'node:zlib';
import { EvalError } from '../eval-error.js';

/** A file's bytes, unpacked, from their start each time that it is called. */
export type Bytes = () => AsyncIterable<Buffer>;

const GZIP_MAGIC: Buffer = Buffer.from([0x1f, 0x8b]);

/** `-` is standard input. That, like any pipe, can be read only once, so it is kept in memory. */
export async function bytesOf(path: string): Promise<Bytes> {
  try {
    if (path === '-') return bytesIn(await buffer(process.stdin));
    const stats = await stat(path);
    if (stats.isDirectory()) throw new EvalError('it is a folder. Name a file.');
    if (!stats.isFile()) return bytesIn(await buffer(createReadStream(path)));
    const file = await open(path);
    const { buffer: start } = await file.read(Buffer.alloc(2)).finally(() => file.close());
    return unpacked(start, () => createReadStream(path));
  } catch (error) {
    throw unreadable(error);
  }
}

export function bytesIn(whole: Buffer): Bytes {
  return unpacked(whole.subarray(0, 2), () => Readable.from([whole]));
}

function unpacked(start: Buffer, read: () => Readable): Bytes {
  return async function* () {
    try {
      // The pipeline hands a failure to its last stream, where the reader meets it.
      yield* start.equals(GZIP_MAGIC) ? pipeline(read(), createGunzip(), () => undefined) : read();
    } catch (error) {
      throw unreadable(error);
    }
  };
}

function unreadable(error: unknown): unknown {
  if (!(error instanceof Error && 'errno' in error && 'code' in error)) return error;
  if (String(error.code).startsWith('Z_'))
    return new EvalError(`its gzip data is damaged or cut off (${error.message}).`);
  const cause = getSystemErrorMap().get(Number(error.errno))?.[1] ?? error.message;
  return new EvalError(`it cannot be read: ${cause}.`);
}
