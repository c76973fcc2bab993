import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startPostgres } from '#local-cluster';

/** Vitest's global set-up: a PostgreSQL server of the suite's own, on loopback. */
export default async function setUp() {
  const folder = mkdtempSync(join(tmpdir(), 'annals-postgres-'));
  const postgres = await startPostgres({ folder, report: console.error });
  process.env.TEST_POSTGRES_URL = postgres.url;
  return async () => {
    await postgres.stop();
    rmSync(folder, { recursive: true, force: true });
  };
}
