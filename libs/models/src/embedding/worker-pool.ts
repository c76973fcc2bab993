import { unlessAborted } from '../deadline.js';
import { ModelError } from '../model-error.js';
import type { EmbedOptions } from './embedder.js';
import { type Job, JobQueue } from './job-queue.js';
import type { ModelFiles } from './model-files.js';
import { WorkerProcess } from './worker-process.js';

/** Texts handed to a process ahead of time, so that it keeps working while the parent is busy. */
const WINDOW: number = 16;
/** Texts waiting, for each running process, that make another worth its start and its memory. */
const BACKLOG_TO_GROW: number = 48;
const MAX_CRASHES: number = 3;

/** Embedding processes: one at first, more under load, and a new one for each that dies. */
export class WorkerPool {
  readonly #files: ModelFiles;
  readonly #onBroken: (error: ModelError) => void;
  readonly #workers: Set<WorkerProcess> = new Set();
  readonly #queue: JobQueue = new JobQueue();
  #size: number;
  #ended: ModelError | undefined;

  constructor(files: ModelFiles, size: number, onBroken: (error: ModelError) => void) {
    this.#files = files;
    this.#size = size;
    this.#onBroken = onBroken;
  }

  async embed(texts: readonly string[], options: EmbedOptions): Promise<Float32Array[]> {
    if (this.#ended) throw this.#ended;
    const { urgent = false, signal } = options;
    const jobs: Job[] = [];
    const vectors = texts.map(
      (text) =>
        new Promise<Float32Array>((resolve, reject) => {
          jobs.push({ text, urgent, signal, crashes: 0, resolve, reject });
        }),
    );
    this.#queue.add(jobs);
    this.#dispatch();
    return unlessAborted(Promise.all(vectors), signal);
  }

  async close(reason: string = 'closed'): Promise<void> {
    this.#ended ??= new ModelError('unavailable', reason);
    for (const job of this.#queue.drain()) job.reject(this.#ended);
    await Promise.all([...this.#workers].map((worker) => worker.stop()));
  }

  #dispatch(): void {
    if (this.#ended) return;
    const ready = [...this.#workers].filter((worker) => worker.ready);
    for (;;) {
      const [idlest] = ready.sort((a, b) => a.load - b.load);
      const job = idlest && this.#queue.take(idlest.load >= WINDOW);
      if (!job) break;
      idlest.give(job);
    }
    const running = this.#workers.size;
    const mayGrow = running < this.#size && ready.length === running;
    if (running === 0 || (mayGrow && this.#queue.size > running * BACKLOG_TO_GROW)) this.#start();
  }

  #start(): void {
    const worker = new WorkerProcess(this.#files, {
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
