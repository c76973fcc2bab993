import { unlessAborted } from '../deadline.js';
import { ModelError } from '../model-error.js';
import { type Job, JobQueue } from './job-queue.js';
import type { ModelFiles } from './model-files.js';
import { WorkerProcess } from './worker-process.js';
import type { Input, Task } from './worker-protocol.js';

export interface PoolOptions {
  readonly task: Task;
  readonly files: ModelFiles;
  /** The most processes to run. */
  readonly size: number;
  /** Inputs handed to a process ahead of time, so that it keeps working while the parent is busy. */
  readonly window: number;
  /** Inputs waiting, for each running process, that make another worth its start and its memory. */
  readonly backlogToGrow: number;
}

interface RunOptions {
  readonly urgent?: boolean;
  readonly signal?: AbortSignal | undefined;
}

const MAX_CRASHES: number = 3;

/** A model's processes: one at first, more under load, and a new one for each that dies or hangs. */
export class WorkerPool {
  readonly #options: PoolOptions;
  readonly #onBroken: (error: ModelError) => void;
  readonly #workers: Set<WorkerProcess> = new Set();
  readonly #queue: JobQueue = new JobQueue();
  #size: number;
  #ended: ModelError | undefined;

  constructor(options: PoolOptions, onBroken: (error: ModelError) => void) {
    this.#options = options;
    this.#size = options.size;
    this.#onBroken = onBroken;
  }

  /** One output an input, or an empty one for an input that ends every process it is given to. */
  async run(inputs: readonly Input[], options: RunOptions): Promise<Float32Array[]> {
    if (this.#ended) throw this.#ended;
    const { urgent = false, signal } = options;
    const jobs: Job[] = [];
    const outputs = inputs.map(
      (input) =>
        new Promise<Float32Array>((resolve, reject) => {
          jobs.push({ input, urgent, signal, crashes: 0, resolve, reject });
        }),
    );
    this.#queue.add(jobs);
    this.#dispatch();
    return unlessAborted(Promise.all(outputs), signal);
  }

  async close(reason: string = 'closed'): Promise<void> {
    this.#ended ??= new ModelError('unavailable', reason);
    for (const job of this.#queue.drain()) job.reject(this.#ended);
    await Promise.all([...this.#workers].map((worker) => worker.stop()));
  }

  #dispatch(): void {
    if (this.#ended) return;
    const { window, backlogToGrow } = this.#options;
    const ready = [...this.#workers].filter((worker) => worker.ready);
    for (;;) {
      const [idlest] = ready.sort((a, b) => a.load - b.load);
      const job = idlest && this.#queue.take(idlest.load >= window);
      if (!job) break;
      idlest.give(job);
    }
    const running = this.#workers.size;
    const mayGrow = running < this.#size && ready.length === running;
    if (running === 0 || (mayGrow && this.#queue.size > running * backlogToGrow)) this.#start();
  }

  #start(): void {
    const worker = new WorkerProcess(this.#options.task, this.#options.files, {
      onFree: () => {
        this.#dispatch();
      },
      onExit: (gone, undone, reason) => {
        this.#replace(gone, undone, reason);
      },
    });
    this.#workers.add(worker);
  }

  #replace(gone: WorkerProcess, undone: readonly Job[], reason: string): void {
    this.#workers.delete(gone);
    const suspect = undone.find((job) => job.urgent) ?? undone[0];
    for (const job of undone) {
      if (this.#ended) job.reject(this.#ended);
      else if (job === suspect && ++job.crashes >= MAX_CRASHES) job.resolve(new Float32Array(0));
      else this.#queue.add([job]);
    }
    if (this.#ended) return;
    if (!gone.ready && this.#workers.size === 0) {
      void this.close(reason);
      this.#onBroken(new ModelError('unavailable', reason));
      return;
    }
    // One that could not start beside the others most likely found no memory: stop growing.
    if (!gone.ready) this.#size = this.#workers.size;
    this.#dispatch();
  }
}
