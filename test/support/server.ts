import { execFile, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ProfileApi } from './api.js';
import { type Environment, ROOT } from './stores.js';

export const MAIN = join(ROOT, 'dist/bundle/cli.js');
export const CLUSTER = join(ROOT, 'dist/bundle/cluster.js');

/** A test's server is gone before optimising PostgreSQL's WebAssembly pays. A benchmark's is not. */
const NODE_FLAGS = process.env.VITEST ? ['--wasm-tiering-budget=1000000000'] : [];

/** The developer's own settings must not reach the product under test. */
export function environmentWith(settings: Environment): Environment {
  const isSetting = (name: string) =>
    /^(ANNALS_(?!MODEL_DIR)|OPENAI_|DATABASE_URL|KAFKA_|ELASTICSEARCH_|OTEL_)/.test(name);
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !isSetting(name))),
    // A test that wants it names it, or gives '' for the default.
    ANNALS_RERANK_MODEL: 'none',
    ...settings,
  };
}

export interface Ran {
  code: number;
  stdout: string;
  stderr: string;
}

export function run(
  command: string,
  args: string[],
  settings: Environment,
  { cwd = ROOT, input = '' } = {},
) {
  return new Promise<Ran>((resolve) => {
    const options = { cwd, env: environmentWith(settings), maxBuffer: 2 ** 26 };
    execFile(command, args, options, (error, stdout, stderr) => {
      resolve({ code: error ? Number(error.code ?? 1) : 0, stdout, stderr });
    }).stdin?.end(input);
  });
}

export function annals(settings: Environment, ...args: string[]) {
  return run(process.execPath, [...NODE_FLAGS, MAIN, ...args], settings);
}

const running = new Set<Server>();

export async function stopServers() {
  await Promise.all([...running].map((server) => server.stop()));
}

/** `annals serve` on a free port, or with TEST_PROCESSES set, a process for each service. */
export class Server {
  url = '';
  output = '';
  private readonly child;
  private readonly exited;

  private constructor(
    readonly settings: Environment,
    [command = '', ...args]: string[],
    cwd: string,
  ) {
    this.child = spawn(command, args, {
      cwd,
      env: environmentWith({ ANNALS_PORT: '0', ...settings }),
    });
    this.exited = once(this.child, 'exit').finally(() => running.delete(this));
    for (const stream of [this.child.stdout, this.child.stderr])
      stream.on('data', (data) => (this.output += data));
    running.add(this);
  }

  static async start(
    settings: Environment,
    {
      command = [
        process.execPath,
        ...(settings.TEST_PROCESSES ? [CLUSTER] : [...NODE_FLAGS, MAIN, 'serve']),
      ],
      cwd = ROOT,
    } = {},
  ) {
    const server = new Server(settings, command, cwd);
    while (server.url === '') {
      if (!running.has(server)) throw new Error(`Annals did not start:\n${server.output}`);
      await new Promise((resolve) => setTimeout(resolve, 50));
      // The cluster's services each log their own address first.
      const announcement = command[1]?.includes('gateway')
        ? /"url":"(.+?)"/
        : /listening on (\S+)\n/;
      server.url = announcement.exec(server.output)?.[1] ?? '';
    }
    await fetch(`${server.url}/readyz`);
    return server;
  }

  get pid() {
    return this.child.pid;
  }

  /** Of every process. */
  async metrics() {
    const file = join(this.settings.ANNALS_DATA_DIR ?? '', 'cluster.json');
    const all: { url: string }[] = this.settings.TEST_PROCESSES
      ? JSON.parse(readFileSync(file, 'utf8')).services
      : [this];
    return (
      await Promise.all(all.map(async ({ url }) => (await fetch(`${url}/metrics`)).text()))
    ).join('');
  }

  profile(name: string = randomUUID()) {
    return new ProfileApi(this, name);
  }

  /** Returns the exit code. */
  async stop(signal: NodeJS.Signals = 'SIGTERM') {
    this.child.kill(signal);
    return (await this.exited)[0];
  }

  async restart(changes: Environment = {}, signal?: NodeJS.Signals) {
    await this.stop(signal);
    return Server.start({ ...this.settings, ...changes });
  }
}
