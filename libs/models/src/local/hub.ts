import { join } from 'node:path';
import { download, DownloadRefused, isIntact } from './cached-download.js';

export interface ModelSource {
  /** A Hugging Face name, or a folder. */
  readonly model: string;
  readonly cacheDirectory: string;
  readonly hubUrl: string;
}

export function cachePath({ model, cacheDirectory }: ModelSource, file: string): string {
  return join(cacheDirectory, model, file);
}

/** The path of the first of `files` that is cached, or else of the first that the hub has. */
export async function fromHub(
  source: ModelSource,
  files: readonly string[],
  signal: AbortSignal,
): Promise<string> {
  const { model, hubUrl } = source;
  for (const path of files.map((file) => cachePath(source, file)))
    if (await isIntact(path)) return path;

  let cause: unknown;
  for (const file of files) {
    const url = `${hubUrl.replace(/\/$/, '')}/${model}/resolve/main/${file}`;
    try {
      await download(url, cachePath(source, file), { signal });
      return cachePath(source, file);
    } catch (error) {
      cause = error;
      if (!isAbsent(error)) break;
    }
  }
  throw new Error(`could not download ${files.join(' or ')} of ${model}`, { cause });
}

/** Whether the hub has no such file, rather than being out of order. */
export function isAbsent(error: unknown): boolean {
  if (error instanceof DownloadRefused) return [403, 404].includes(error.status);
  return error instanceof Error && isAbsent(error.cause);
}
