import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startServers } from '#local-cluster';

/** Vitest's global set-up: each of the three servers that the environment does not name already. */
export default async function setUp() {
  const { env } = process;
  const folder = mkdtempSync(join(tmpdir(), 'annals-servers-'));
  const { addresses, stop } = await startServers({
    folder,
    report: console.error,
    given: {
      DATABASE_URL: env.TEST_POSTGRES_URL,
      KAFKA_BROKERS: env.TEST_KAFKA_BROKERS,
      ELASTICSEARCH_URL: env.TEST_ELASTICSEARCH_URL,
    },
  });
  env.TEST_POSTGRES_URL = addresses.DATABASE_URL;
  env.TEST_KAFKA_BROKERS = addresses.KAFKA_BROKERS;
  env.TEST_ELASTICSEARCH_URL = addresses.ELASTICSEARCH_URL;
  return async () => {
    await stop();
    rmSync(folder, { recursive: true, force: true });
  };
}
