import { existsSync, fsyncSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { z } from 'zod';
import { syncPath } from './sync-path.js';

const DURABLE: string[] = ['fsync=on', 'wal_sync_method=fsync', 'max_wal_size=128MB'];
/** The system caches the files as well, and nothing else can run while a table is analysed. */
const MODEST: string[] = ['shared_buffers=64MB', 'default_statistics_target=10'];

const START_PARAMETERS: string[] = [
  ...PGlite.defaultStartParams.filter((parameter) => parameter !== '-F'),
  ...[...DURABLE, ...MODEST].flatMap((each) => ['-c', each]),
];

/** A stream of Emscripten's file system that stands for a file on disk. */
const DiskStream = z.object({
  nfd: z.number(),
  stream_ops: z.custom<{ fsync?: (stream: { nfd?: number; path: string }) => number }>(
    (operations) => typeof operations === 'object',
  ),
});

/** Opens the database in `directory`, making it if need be, with commits that reach the disk. */
export async function openPglite(directory: string): Promise<PGlite> {
  if (!existsSync(directory)) await create(directory);
  const database = await PGlite.create(directory, { startParams: START_PARAMETERS });
  syncForReal(database, directory);
  return database;
}

/** Built aside and renamed, so that a first start that is cut short leaves no half a database. */
async function create(directory: string): Promise<void> {
  const draft = `${directory}.new`;
  rmSync(draft, { recursive: true, force: true });
  await (await PGlite.create(draft)).close();
  for (const name of readdirSync(draft, { recursive: true, encoding: 'utf8' })) {
    syncPath(join(draft, name));
  }
  syncPath(draft);
  renameSync(draft, directory);
  syncPath(dirname(directory));
}

/** PGlite's files have no fsync. They all share one table of operations, which gains it here. */
function syncForReal(database: PGlite, directory: string): void {
  const { streams } = z.object({ streams: z.array(z.unknown()) }).parse(database.Module.FS);
  const onDisk = streams.map((stream) => DiskStream.safeParse(stream).data).find(Boolean);
  if (!onDisk) throw new Error('This version of PGlite cannot be made to sync its files.');
  onDisk.stream_ops.fsync = ({ nfd, path }) => {
    // A folder's stream has no descriptor, only its path under PGlite's mount point.
    if (nfd === undefined) syncPath(join(directory, path.replace(/^\/pglite\/data/, '')));
    else fsyncSync(nfd);
    return 0;
  };
}
