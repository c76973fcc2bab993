// A process and not a thread, because onnxruntime-node cannot be loaded by a second thread.
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { ModelFiles } from './model-files.js';
import type { Infer, WorkerReply, WorkerRequest } from './worker-protocol.js';

const urgent: WorkerRequest[] = [];
const queued: WorkerRequest[] = [];
let wake = (): void => undefined;

function send(reply: WorkerReply): void {
  process.send?.(reply, (error: Error | null) => {
    if (error) process.exit();
  });
}

/** Imported here, so that a platform with no native build is reported like any other failure. */
async function load(task: string, files: ModelFiles): Promise<Infer> {
  if (task === 'embed')
    return (await import('../embedding/sentence-encoder.js')).loadEncoder(files);
  return (await import('../reranking/cross-encoder.js')).loadCrossEncoder(files);
}

async function serve(infer: Infer): Promise<never> {
  for (;;) {
    // Reads the channel before choosing, so that a query waits for one text at most.
    await nextTurn();
    await nextTurn();
    const request = urgent.shift() ?? queued.shift();
    if (request) send({ kind: 'output', id: request.id, output: await infer(request.input) });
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
  const [task = '', name = '', tokenizer = '', tokenizerConfig = '', weights = ''] =
    process.argv.slice(2);
  const infer = await load(task, { name, tokenizer, tokenizerConfig, weights });
  send({ kind: 'ready' });
  await serve(infer);
} catch (error) {
  send({ kind: 'failed', reason: error instanceof Error ? error.message : String(error) });
}
