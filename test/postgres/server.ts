import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { z } from 'zod';

const DEBIAN = '/usr/lib/postgresql';

function programFolder() {
  const versions = existsSync(DEBIAN)
    ? readdirSync(DEBIAN).map((version) => join(DEBIAN, version, 'bin'))
    : [];
  const folder = [...(process.env.PATH ?? '').split(delimiter), ...versions].find((each) =>
    existsSync(join(each, 'initdb')),
  );
  if (!folder) throw new Error('This suite needs PostgreSQL: put initdb and pg_ctl on the PATH.');
  return folder;
}

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = z.object({ port: z.number() }).parse(server.address());
  server.close();
  return port;
}

/** Vitest's global set-up: a PostgreSQL server of the suite's own, on loopback. */
export default async function startPostgres() {
  const programs = programFolder();
  const folder = mkdtempSync(join(tmpdir(), 'annals-postgres-'));
  // PostgreSQL refuses to run as root.
  const asNobody = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : null;
  if (asNobody) chmodSync(folder, 0o777);
  const run = (program: string, ...args: string[]) =>
    execFileSync(join(programs, program), ['-D', join(folder, 'data'), ...args], {
      ...asNobody,
      cwd: folder,
      stdio: 'pipe',
    });

  const port = await freePort();
  run(
    'initdb',
    '--username=postgres',
    '--auth=trust',
    '--encoding=UTF8',
    '--locale=C',
    '--no-sync',
  );
  run(
    'pg_ctl',
    'start',
    '--wait',
    '--log=server.log',
    '-o',
    `-h 127.0.0.1 -p ${port} -k ${folder}`,
  );
  process.env.TEST_POSTGRES_URL = `postgres://postgres@127.0.0.1:${port}/postgres`;
  return () => {
    run('pg_ctl', 'stop', '--mode=immediate');
    rmSync(folder, { recursive: true, force: true });
  };
}
