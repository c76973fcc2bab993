import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';

const Address = z.object({ url: z.url(), pid: z.number().int().positive() });

const fileIn = (folder: string): string => join(folder, 'server.json');

/** Tells commands that find the data folder locked where its server listens. Returns the undoing. */
export function publishAddress(folder: string, url: string): () => void {
  writeFileSync(fileIn(folder), JSON.stringify({ url, pid: process.pid }));
  return () => {
    rmSync(fileIn(folder), { force: true });
  };
}

/** Null if there is no such file, or the process that wrote it has gone. */
export function serverOf(folder: string): z.infer<typeof Address> | null {
  try {
    const { url, pid } = Address.parse(JSON.parse(readFileSync(fileIn(folder), 'utf8')));
    process.kill(pid, 0);
    return { url, pid };
  } catch {
    return null;
  }
}
