import { type ChildProcess, fork } from 'node:child_process';
import { createRequire } from 'node:module';
import type { Job } from './job-queue.js';
import type { ModelFiles } from './model-files.js';
import type { WorkerReply, WorkerRequest } from './worker-protocol.js';

export interface WorkerEvents {
  /** It has loaded the model or finished a text, and can take more. */
  onFree(): void;
  /** It has gone, leaving these jobs undone, the likeliest cause first. */
  onExit(worker: WorkerProcess, undone: Job[], reason: string): void;
}

/** The parent's end of one embedding process. */
export class WorkerProcess {
  readonly #child: ChildProcess;
  readonly #jobs: Map<number, Job> = new Map();
  readonly #exited: Promise<void>;
  #nextId: number = 0;
  #ready: boolean = false;
  #failure: string | undefined;

  constructor(files: ModelFiles, events: WorkerEvents) {
    this.#child = fork(
      createRequire(import.meta.url).resolve('#workers/embedding'),
      [files.name, files.tokenizer, files.tokenizerConfig, files.weights],
      { execArgv: [], serialization: 'advanced', stdio: ['ignore', 'ignore', 'ignore', 'ipc'] },
    );
    this.#child.on('message', (reply: WorkerReply) => {
      this.#receive(reply, events);
    });
    this.#exited = new Promise<string>((resolve) => {
      this.#child.on('error', (error) => {
        this.#child.kill('SIGKILL');
        resolve(error.message);
      });
      this.#child.on('exit', (code, signal) => {
        resolve(`the embedding process ended with ${signal ?? `code ${code ?? 0}`}`);
      });
    }).then((reason) => {
      const undone = [...this.#jobs.values()];
      this.#jobs.clear();
      events.onExit(this, undone, this.#failure ?? reason);
    });
  }

  get ready(): boolean {
    return this.#ready;
  }

  get load(): number {
    return this.#jobs.size;
  }

  give(job: Job): void {
    const request: WorkerRequest = { id: this.#nextId++, text: job.text, urgent: job.urgent };
    this.#jobs.set(request.id, job);
    this.#child.send(request);
  }

  /** It holds nothing worth a gentler end, and may be deep in native code. */
  stop(): Promise<void> {
    this.#child.kill('SIGKILL');
    return this.#exited;
  }

  #receive(reply: WorkerReply, events: WorkerEvents): void {
    if (reply.kind === 'failed') {
      this.#failure = reply.reason;
      void this.stop();
      return;
    }
    this.#ready = true;
    if (reply.kind === 'vector') {
      // A copy: the channel's arrays are views that would keep its whole buffer alive.
      this.#jobs.get(reply.id)?.resolve(reply.vector.slice());
      this.#jobs.delete(reply.id);
    }
    events.onFree();
  }
}
