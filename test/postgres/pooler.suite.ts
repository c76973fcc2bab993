import { spawn } from 'node:child_process';
import { chmodSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { z } from 'zod';
import { reservePort } from '#local-cluster';
import { openDatabase } from '#log';
import { readSettings } from '#settings';
import { emptyStore, query, temporaryFolder } from '../support/harness.js';

/** PgBouncer in transaction mode, with one session for all its clients. */
async function pooled(direct: string) {
  const url = new URL(direct);
  const folder = temporaryFolder();
  const port = await reservePort();
  const login = `user=${url.username}${url.password && ` password=${url.password}`}`;
  const settings = `[databases]
* = host=${url.hostname} port=${url.port} ${login}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = ${port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = 1
`;
  chmodSync(folder, 0o755);
  writeFileSync(join(folder, 'pgbouncer.ini'), settings);
  const asUser = process.getuid?.() === 0 ? ['-u', 'nobody'] : [];
  const env = { PATH: `${process.env.PATH}:/usr/sbin` };
  const child = spawn('pgbouncer', [...asUser, join(folder, 'pgbouncer.ini')], { env });
  onTestFinished(() => void child.kill('SIGQUIT'));
  url.port = String(port);
  await expect.poll(() => query(url.href, 'select 1')).toBeDefined();
  return url.href;
}

async function leftInSession(settings: Record<string, string | undefined>) {
  const { database, close } = await openDatabase(readSettings(settings));
  const Left = z.object({ prepared: z.boolean(), scans: z.string() });
  const ask = () =>
    database.shared((sql) =>
      sql.one(
        Left,
        `select exists (select from pg_prepared_statements) as prepared, current_setting($1) as scans`,
        ['enable_seqscan'],
      ),
    );
  return Promise.all([ask(), ask(), ask()]).finally(close);
}

it('prepares statements in a session of its own, and leaves nothing in one that a pooler lends', async () => {
  const store = await emptyStore();
  expect(await leftInSession(store)).toEqual(Array(3).fill({ prepared: true, scans: 'off' }));
  expect(
    await leftInSession({ ...store, DATABASE_URL: await pooled(store.DATABASE_URL!) }),
  ).toEqual(Array(3).fill({ prepared: false, scans: 'on' }));
});
