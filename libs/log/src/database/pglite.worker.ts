import { parentPort, workerData } from 'node:worker_threads';
import { z } from 'zod';
import { openPglite } from './open-pglite.js';
import { servePglite } from './serve-pglite.js';

// In a thread of its own, because a query blocks the event loop that it runs on.
const { directory, socket } = z
  .object({ directory: z.string(), socket: z.string() })
  .parse(workerData);
const database = await openPglite(directory);
const stopServing = await servePglite(database, socket);

parentPort?.once('message', () => {
  void stopServing()
    .then(() => database.close())
    .then(() => parentPort?.postMessage('closed'));
});
parentPort?.postMessage('ready');
