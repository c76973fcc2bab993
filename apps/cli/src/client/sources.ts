import { randomUUID } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { type FileHandle, open, readdir, rm, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import type { Source } from '#transcripts';
import { type Bytes, failure, STANDARD_STREAM } from './files.js';

const CHUNK: number = 2 ** 16;
const MOST_IN_MEMORY: number = 32 * 2 ** 20;
const READABLE = /\.(?:jsonl?|ndjson|[ct]sv|txt|md)$/i;
/** Hidden, or where Claude Code keeps what tools printed. */
const NOT_ENTERED = /^(?:\..*|node_modules|__MACOSX|tool-results)$/;

export interface Input extends Source {
  /** As the user would write it. `name` is the part that stays when a folder is moved. */
  readonly path: string;
  readonly isFound: boolean;
}

/** A file, standard input, or the files below a folder in the order of their names. */
export async function* inputsAt(
  path: string,
  passOver: (path: string) => void,
): AsyncGenerator<Input> {
  if (path !== STANDARD_STREAM && (await stat(path).catch(failure('read', path))).isDirectory())
    yield* below(path, '', passOver);
  else yield await inputAt(path);
}

export async function inputAt(path: string): Promise<Input> {
  if (path === STANDARD_STREAM)
    return { path, name: 'default', isFound: false, open: await kept(process.stdin) };
  const isFile = (await stat(path).catch(failure('read', path))).isFile();
  const again = isFile ? () => bytesOf(path) : await kept(bytesOf(path));
  return { path, name: basename(path), isFound: false, open: again };
}

async function* below(
  root: string,
  folder: string,
  passOver: (path: string) => void,
): AsyncGenerator<Input> {
  const here = join(root, folder);
  const entries = await readdir(here, { withFileTypes: true }).catch(failure('read', here));
  entries.sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));
  for (const entry of entries.filter(({ name }) => !NOT_ENTERED.test(name))) {
    const [name, path] = [folder + entry.name, join(here, entry.name)];
    // A link to a folder is not followed, since it may lead back here.
    if (entry.isDirectory()) yield* below(root, `${name}/`, passOver);
    else if (READABLE.test(name) && (await stat(path).catch(() => null))?.isFile())
      yield { path, name, isFound: true, open: () => bytesOf(path) };
    else passOver(path);
  }
}

async function* bytesOf(path: string): Bytes {
  try {
    yield* createReadStream(path);
  } catch (error) {
    if (error instanceof Error) failure('read', path)(error);
    throw error;
  }
}

/** A pipe can be read only once. What does not fit in memory goes to a file that has no name. */
async function kept(bytes: Bytes): Promise<() => Bytes> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  let file: FileHandle | undefined;
  const cannotWrite = failure('write to', tmpdir());
  for await (const chunk of bytes) {
    chunks.push(chunk);
    if ((size += chunk.length) <= MOST_IN_MEMORY) continue;
    file ??= await nameless().catch(cannotWrite);
    await file.writeFile(Buffer.concat(chunks.splice(0))).catch(cannotWrite);
  }
  const held = Buffer.concat(chunks);
  return async function* () {
    for (let at = 0; at < size; at += CHUNK) {
      if (!file) yield held.subarray(at, at + CHUNK);
      else {
        const { buffer, bytesRead } = await file.read(Buffer.alloc(CHUNK), 0, CHUNK, at);
        yield buffer.subarray(0, bytesRead);
      }
    }
  };
}

async function nameless(): Promise<FileHandle> {
  const path = join(tmpdir(), `annals-${randomUUID()}`);
  const file = await open(path, 'wx+', 0o600);
  await rm(path);
  return file;
}
