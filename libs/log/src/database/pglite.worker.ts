import { parentPort, workerData } from 'node:worker_threads';
import { PGLiteSocketServer } from '@electric-sql/pglite-socket';
import { z } from 'zod';
import { openPglite } from './open-pglite.js';

// In a thread of its own, because a query blocks the event loop that it runs on.
const { directory, socket } = z
  .object({ directory: z.string(), socket: z.string() })
  .parse(workerData);
const database = await openPglite(directory);
const server = new PGLiteSocketServer({ db: database, path: socket, maxConnections: 4 });
await server.start();

parentPort?.once('message', () => {
  void server
    .stop()
    .then(() => database.close())
    .then(() => parentPort?.postMessage('closed'));
});
parentPort?.postMessage('ready');
