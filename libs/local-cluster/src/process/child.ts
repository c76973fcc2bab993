import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Environment, SetupError } from '#settings';

export interface Command {
  readonly program: string;
  readonly args: readonly string[];
  readonly cwd?: string;
  readonly env?: Environment;
}

const LINES_KEPT: number = 15;

/** Its input ends when this process does, however that comes about. The last line says what to kill. */
const WATCHDOG: string = 'while read -r line; do ids=$line; done; kill -s KILL -- $ids';

/** A program in a process group of its own, which cannot outlive this process. */
export class Child {
  /** Resolves to how it ended. */
  readonly ended: Promise<string>;
  private readonly process: ChildProcess;
  private readonly watchdog: ChildProcess;
  private readonly lines: string[] = [];
  private paused: number[] = [];
  private hasEnded: boolean = false;

  constructor({ program, args, cwd, env }: Command, onLine?: (line: string) => void) {
    this.watchdog = spawn('/bin/sh', ['-c', WATCHDOG], {
      detached: true,
      stdio: ['pipe', 'ignore', 'ignore'],
    });
    this.watchdog.stdin?.on('error', () => undefined);
    const child = spawn(program, args, {
      cwd,
      env,
      detached: true,
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    this.process = child;
    this.brief([]);
    for (const input of [child.stdout, child.stderr]) {
      createInterface({ input }).on('line', (line) => {
        if (this.lines.push(line) > LINES_KEPT) this.lines.shift();
        onLine?.(line);
      });
    }
    this.ended = new Promise<string>((resolve) => {
      child.on('error', (error) => this.lines.push(error.message));
      // What it started holds its output open, so 'close' means that they have gone too.
      child.on('exit', () => {
        send('SIGKILL', [-this.pid, ...this.paused]);
      });
      child.on('close', (code, signal) => {
        this.hasEnded = true;
        this.watchdog.kill('SIGKILL');
        resolve(signal ?? `exit code ${code ?? 0}`);
      });
    });
  }

  /** NaN if the program could not be run. */
  get pid(): number {
    return this.process.pid ?? NaN;
  }

  get isRunning(): boolean {
    return !this.hasEnded;
  }

  get succeeded(): boolean {
    return this.process.exitCode === 0;
  }

  get lastWords(): string {
    return this.lines.join('\n');
  }

  /** Asks it to stop, and kills it if it has not in time. */
  async stop(signal: NodeJS.Signals, graceMs: number): Promise<void> {
    this.resume();
    this.process.kill(signal);
    await Promise.race([this.ended, sleep(graceMs, undefined, { ref: false })]);
    if (this.isRunning) send('SIGKILL', [-this.pid]);
    await this.ended;
  }

  /** As a crash of the machine would: nothing that it started gets to tidy up either. */
  async kill(): Promise<void> {
    this.pause();
    this.process.kill('SIGKILL');
    await this.ended;
  }

  pause(): void {
    if (!this.isRunning) return;
    // The group first, so that it starts nothing more. PostgreSQL's children each leave the group.
    send('SIGSTOP', [-this.pid]);
    this.paused = descendantsOf(this.pid);
    this.brief(this.paused);
    send('SIGSTOP', this.paused);
  }

  resume(): void {
    if (!this.isRunning) return;
    send('SIGCONT', [...this.paused, -this.pid]);
    this.paused = [];
    this.brief([]);
  }

  private brief(strays: number[]): void {
    this.watchdog.stdin?.write(`${[-this.pid, ...strays].join(' ')}\n`);
  }
}

/** Runs a program to its end, and returns its last lines. */
export async function run(what: string, command: Command, signal?: AbortSignal): Promise<string> {
  signal?.throwIfAborted();
  const child = new Child(command);
  const stop = (): void => void child.stop('SIGTERM', 2000);
  signal?.addEventListener('abort', stop);
  const how = await child.ended;
  signal?.removeEventListener('abort', stop);
  signal?.throwIfAborted();
  if (!child.succeeded) throw new SetupError(`Could not ${what} (${how}):\n${child.lastWords}`);
  return child.lastWords;
}

function send(signal: NodeJS.Signals, ids: number[]): void {
  for (const id of ids) {
    try {
      process.kill(id, signal);
    } catch {
      // It has gone already.
    }
  }
}

function descendantsOf(ancestor: number): number[] {
  const table = execFileSync('ps', ['-A', '-o', 'pid=', '-o', 'ppid='], { encoding: 'utf8' })
    .split('\n')
    .map((row) => row.trim().split(/\s+/).map(Number));
  const below = (id: number): number[] =>
    table.flatMap(([pid = NaN, parent]) => (parent === id ? [pid, ...below(pid)] : []));
  return below(ancestor);
}
