import { type ChildProcess, fork } from 'node:child_process';
import { createRequire } from 'node:module';
import type { Job } from './job-queue.js';
import type { ModelFiles } from './model-files.js';
import type { Task, WorkerReply, WorkerRequest } from './worker-protocol.js';

/** Far beyond what a slow, busy machine needs to load a model, and to run one input. */
const START_MS: number = 120_000;
const HUNG_MS: number = 30_000;

export interface WorkerEvents {
  /** It has loaded the model or finished an input, and can take more. */
  onFree(): void;
  /** It has gone, leaving these jobs undone, the likeliest cause first. */
  onExit(worker: WorkerProcess, undone: Job[], reason: string): void;
}

/** The parent's end of one model process. */
export class WorkerProcess {
  readonly #child: ChildProcess;
  readonly #jobs: Map<number, Job> = new Map();
  readonly #exited: Promise<void>;
  #nextId: number = 0;
  #ready: boolean = false;
  #failure: string | undefined;
  #watchdog: NodeJS.Timeout | undefined;

  constructor(task: Task, files: ModelFiles, events: WorkerEvents) {
    this.#child = fork(
      createRequire(import.meta.url).resolve('#workers/model'),
      [task, files.name, files.tokenizer, files.tokenizerConfig, files.weights],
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
        resolve(`the model's process ended with ${signal ?? `code ${code ?? 0}`}`);
      });
    }).then((reason) => {
      clearTimeout(this.#watchdog);
      const undone = [...this.#jobs.values()];
      this.#jobs.clear();
      events.onExit(this, undone, this.#failure ?? reason);
    });
    this.#watch();
  }

  get ready(): boolean {
    return this.#ready;
  }

  get load(): number {
    return this.#jobs.size;
  }

  give(job: Job): void {
    const request: WorkerRequest = { id: this.#nextId++, input: job.input, urgent: job.urgent };
    this.#jobs.set(request.id, job);
    if (this.#jobs.size === 1) this.#watch();
    this.#child.send(request);
  }

  /** It holds nothing worth a gentler end, and may be deep in native code. */
  stop(): Promise<void> {
    this.#child.kill('SIGKILL');
    return this.#exited;
  }

  #receive(reply: WorkerReply, events: WorkerEvents): void {
    if (reply.kind === 'failed') {
      this.#fail(reply.reason);
      return;
    }
    this.#ready = true;
    if (reply.kind === 'output') {
      // A copy: the channel's arrays are views that would keep its whole buffer alive.
      this.#jobs.get(reply.id)?.resolve(reply.output.slice());
      this.#jobs.delete(reply.id);
    }
    this.#watch();
    events.onFree();
  }

  /** Gives the process its time afresh, if it owes a reply. */
  #watch(): void {
    clearTimeout(this.#watchdog);
    if (this.#ready && this.#jobs.size === 0) return;
    const ms = this.#ready ? HUNG_MS : START_MS;
    this.#watchdog = setTimeout(() => {
      this.#fail(`the model's process gave no answer within ${ms} ms`);
    }, ms).unref();
  }

  #fail(reason: string): void {
    this.#failure = reason;
    void this.stop();
  }
}
