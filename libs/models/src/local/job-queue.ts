import type { Input } from './worker-protocol.js';

export interface Job {
  readonly input: Input;
  readonly urgent: boolean;
  readonly signal: AbortSignal | undefined;
  /** How many processes have died while this input was next in line. */
  crashes: number;
  resolve(output: Float32Array): void;
  reject(error: unknown): void;
}

/** Urgent jobs go first. Other calls take turns, so that one text never waits for a whole import. */
export class JobQueue {
  /** Each call's jobs, last first. */
  #urgent: Job[][] = [];
  #others: Job[][] = [];

  get size(): number {
    return [...this.#urgent, ...this.#others].reduce((sum, call) => sum + call.length, 0);
  }

  add(jobs: readonly Job[]): void {
    if (jobs[0]) (jobs[0].urgent ? this.#urgent : this.#others).push(jobs.toReversed());
  }

  take(urgentOnly: boolean): Job | undefined {
    for (const calls of urgentOnly ? [this.#urgent] : [this.#urgent, this.#others]) {
      for (let call = calls.shift(); call; call = calls.shift()) {
        const job = call.pop();
        if (job?.signal?.aborted) continue;
        if (call.length > 0) calls.push(call);
        return job;
      }
    }
    return undefined;
  }

  drain(): Job[] {
    const jobs = [...this.#urgent, ...this.#others].flat();
    this.#urgent = [];
    this.#others = [];
    return jobs;
  }
}
