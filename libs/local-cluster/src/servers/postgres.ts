import { existsSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { findPostgres } from '../install/postgres-programs.js';
import { LOOPBACK, reservePort } from '../ports.js';
import { type Command, run } from '../process/child.js';
import { Daemon } from '../process/daemon.js';
import { handOver, unprivileged } from '../process/unprivileged.js';
import { logIn, makeFolder, serverEnvironment, type ServerOptions } from './server.js';

export interface PostgresOptions extends ServerOptions {
  /** For the user `postgres`, set at the first start. Without one, any local user may log in. */
  readonly password?: string;
}

export type Postgres = Daemon & { readonly url: string };

export async function startPostgres(options: PostgresOptions): Promise<Postgres> {
  const { password, signal } = options;
  const folder = makeFolder(options.folder);
  const data = join(folder, 'data');
  const programs = await findPostgres(data, options);
  const command = (program: string, args: string[]): Command =>
    unprivileged(
      { program: join(programs, program), args, cwd: folder, env: serverEnvironment(C_LOCALE) },
      [folder, dirname(programs)],
    );
  if (!existsSync(data)) await initialise(folder, command, options);
  handOver(folder);

  const port = await reservePort();
  const settings = [
    `listen_addresses=${LOOPBACK}`,
    `port=${port}`,
    'unix_socket_directories=',
    'max_connections=400',
  ];
  const daemon = new Daemon({
    name: 'PostgreSQL',
    command: command('postgres', ['-D', data, ...settings.flatMap((each) => ['-c', each])]),
    isReady: (pid) => saysReady(data, pid),
    onLine: logIn(folder),
    // SIGTERM would wait for every client to leave.
    stopSignal: 'SIGINT',
  });
  await daemon.start(signal);
  const login = password === undefined ? 'postgres' : `postgres:${encodeURIComponent(password)}`;
  return Object.assign(daemon, { url: `postgres://${login}@${LOOPBACK}:${port}/postgres` });
}

const C_LOCALE = { LC_ALL: 'C' } as const;

/** Under another name until it is whole, so that an interrupted start leaves no half of a database. */
async function initialise(
  folder: string,
  command: (program: string, args: string[]) => Command,
  { password, signal }: PostgresOptions,
): Promise<void> {
  const draft = join(folder, 'data.new');
  const passwordFile = join(folder, 'password.new');
  rmSync(draft, { recursive: true, force: true });
  writeFileSync(passwordFile, password ?? '', { mode: 0o600 });
  handOver(folder);
  const access =
    password === undefined ? ['--auth=trust'] : ['--auth=scram-sha-256', '--pwfile', passwordFile];
  const args = ['-D', draft, '--username=postgres', '--encoding=UTF8', '--locale=C', ...access];
  try {
    await run('set up PostgreSQL', command('initdb', args), signal);
  } finally {
    rmSync(passwordFile);
  }
  renameSync(draft, join(folder, 'data'));
}

/** As pg_ctl tells: the file's first line is the server's process, and its eighth the state. */
async function saysReady(data: string, pid: number): Promise<boolean> {
  const lines = (await readFile(join(data, 'postmaster.pid'), 'utf8').catch(() => '')).split('\n');
  return Number(lines[0]) === pid && lines[7]?.trim() === 'ready';
}
