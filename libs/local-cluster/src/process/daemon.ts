import { EventEmitter } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { SetupError } from '#settings';
import { Child, type Command } from './child.js';

export interface Recipe {
  readonly name: string;
  readonly command: Command;
  readonly isReady: (pid: number) => Promise<boolean>;
  readonly onLine: (line: string) => void;
  readonly stopSignal?: NodeJS.Signals;
}

const START_SECONDS: number = 300;
const STOP_SECONDS: number = 20;

/** A server or a service, which comes back at the same address each time that it is started. */
export class Daemon extends EventEmitter<{ died: [how: string] }> {
  readonly name: string;
  private child: Child | null = null;
  /** The child whose end would be news. */
  private trusted: Child | null = null;

  constructor(private readonly recipe: Recipe) {
    super();
    this.name = recipe.name;
  }

  /** Null while it is down. */
  get pid(): number | null {
    return this.child?.isRunning ? this.child.pid : null;
  }

  /** Resolves once it is ready. If it throws, nothing is left running. */
  async start(signal?: AbortSignal): Promise<void> {
    signal?.throwIfAborted();
    if (this.pid !== null) throw new Error(`${this.name} is running already`);
    const child = (this.child = new Child(this.recipe.command, this.recipe.onLine));
    try {
      await this.untilReady(child, signal);
    } catch (error) {
      await child.stop(this.recipe.stopSignal ?? 'SIGTERM', 2000);
      throw error;
    }
    this.trusted = child;
    void child.ended.then((how) => this.trusted === child && this.emit('died', how));
  }

  async stop(): Promise<void> {
    this.trusted = null;
    await this.child?.stop(this.recipe.stopSignal ?? 'SIGTERM', STOP_SECONDS * 1000);
  }

  /** SIGKILL, for all its processes. */
  async kill(): Promise<void> {
    this.trusted = null;
    await this.child?.kill();
  }

  /** SIGSTOP, for all its processes. */
  pause(): void {
    this.child?.pause();
  }

  resume(): void {
    this.child?.resume();
  }

  async restart(): Promise<void> {
    await this.stop();
    await this.start();
  }

  private async untilReady(child: Child, signal?: AbortSignal): Promise<void> {
    const deadline = Date.now() + START_SECONDS * 1000;
    const isReady = this.recipe.isReady;
    while (!((await unlessAborted(isReady(child.pid), signal)) && child.isRunning)) {
      if (!child.isRunning || Date.now() > deadline) {
        const why = child.isRunning ? `not ready in ${START_SECONDS} s` : await child.ended;
        throw new SetupError(`${this.name} did not start (${why}):\n${child.lastWords}`);
      }
      await sleep(100);
    }
  }
}

async function unlessAborted<T>(pending: Promise<T>, signal?: AbortSignal): Promise<T> {
  for (;;) {
    signal?.throwIfAborted();
    const answer = await Promise.race([pending.then((value) => ({ value })), sleep(100, null)]);
    if (answer) return answer.value;
  }
}
