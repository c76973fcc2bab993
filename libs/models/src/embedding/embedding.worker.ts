// A process and not a thread, because onnxruntime-node cannot be loaded by a second thread.
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Encode } from './sentence-encoder.js';
import type { WorkerReply, WorkerRequest } from './worker-protocol.js';

const urgent: WorkerRequest[] = [];
const queued: WorkerRequest[] = [];
let wake = (): void => undefined;

function send(reply: WorkerReply): void {
  process.send?.(reply, (error: Error | null) => {
    if (error) process.exit();
  });
}

async function serve(encode: Encode): Promise<never> {
  for (;;) {
    // Reads the channel before choosing, so that a query waits for one text at most.
    await nextTurn();
    await nextTurn();
    const request = urgent.shift() ?? queued.shift();
    if (request) send({ kind: 'vector', id: request.id, vector: await encode(request.text) });
    else await new Promise<void>((resolve) => (wake = resolve));
  }
}

// Ctrl-C reaches the whole process group, and the parent may still have work to finish.
process.on('SIGINT', () => undefined);
process.on('disconnect', () => process.exit());
process.on('message', (request: WorkerRequest) => {
  (request.urgent ? urgent : queued).push(request);
  wake();
});

try {
  const [name = '', tokenizer = '', tokenizerConfig = '', weights = ''] = process.argv.slice(2);
  // Imported here, so that a platform with no native build is reported like any other failure.
  const { loadEncoder } = await import('./sentence-encoder.js');
  const encode = await loadEncoder({ name, tokenizer, tokenizerConfig, weights });
  send({ kind: 'ready' });
  await serve(encode);
} catch (error) {
  send({ kind: 'failed', reason: error instanceof Error ? error.message : String(error) });
}
