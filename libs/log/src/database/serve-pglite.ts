import { once } from 'node:events';
import { createServer, type Socket } from 'node:net';
import type { PGlite } from '@electric-sql/pglite';
import { Requests } from './requests.js';

/** Lets a PostgreSQL client reach PGlite at the socket `path`. Returns how to stop. */
export async function servePglite(database: PGlite, path: string): Promise<() => Promise<void>> {
  let client: Socket | null = null;
  let work: Promise<unknown> = Promise.resolve();
  const inTurn = (step: () => Promise<unknown>): void => {
    work = work.then(step);
  };

  const server = createServer((socket) => {
    // There is one session, so a new client takes it over, and inherits nothing of the last.
    if (client) inTurn(() => database.exec('rollback; deallocate all'));
    client?.destroy();
    client = socket;
    const requests = new Requests();
    socket.on('error', () => socket.destroy());
    socket.on('data', (chunk: Buffer) => {
      for (const request of requests.add(chunk))
        inTurn(async () => socket.write(await replyTo(request, database)));
    });
  });
  await once(server.listen(path), 'listening');

  return async () => {
    client?.destroy();
    await once(server.close(), 'close');
    await work;
  };
}

async function replyTo(request: Buffer, database: PGlite): Promise<Buffer> {
  const pieces: Uint8Array[] = [];
  await database.execProtocolRawStream(request, {
    // That is for a browser's storage. Here a commit syncs its own files.
    syncToFs: false,
    // A piece is a view of PostgreSQL's buffer, which the next overwrites.
    onRawData: (piece) => pieces.push(Buffer.from(piece)),
  });
  return Buffer.concat(pieces);
}
