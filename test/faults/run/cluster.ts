import { randomUUID } from 'node:crypto';
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { Kafka, logLevel } from 'kafkajs';
import pg from 'pg';
import { startServers, startServices } from '#local-cluster';
import { environmentWith } from '../../support/server.js';
import { MODEL_TIMEOUT_SECONDS, startModel } from './model.js';

export const LEASE_SECONDS = 3;
export const SESSION_SECONDS = 6;

const PREFIX = 'faults';

/** Servers and services of the suite's own, which it may kill. Their logs are kept in `folder`. */
export async function startCluster(folder: string) {
  const model = await startModel();
  const servers = await startServers({ folder, report: console.error });
  const settings = {
    ...servers.addresses,
    ANNALS_MASTER_KEY: randomUUID(),
    ANNALS_TOPIC_PREFIX: PREFIX,
    ANNALS_TOPIC_PARTITIONS: '4',
    ANNALS_INDEX_PREFIX: PREFIX,
    ANNALS_INDEX_SHARDS: '2',
    ANNALS_INDEX_REPLICAS: '0',
    // The check that mends the index would hide what the write path loses.
    ANNALS_INDEX_CHECK_SECONDS: '86400',
    OPENAI_BASE_URL: model.url,
    ANNALS_LLM_MODEL: 'scripted',
    ANNALS_EMBEDDING_BASE_URL: model.url,
    ANNALS_EMBEDDING_MODEL: 'words',
    ANNALS_LLM_TIMEOUT_SECONDS: String(MODEL_TIMEOUT_SECONDS),
    ANNALS_GATHER_QUIET_SECONDS: '0',
    ANNALS_LEASE_SECONDS: String(LEASE_SECONDS),
    KAFKA_SESSION_SECONDS: String(SESSION_SECONDS),
    // Few and quick, so that a model's outage parks work.
    ANNALS_ATTEMPTS: '3',
    ANNALS_BACKOFF_SECONDS: '0.2',
  };
  const services = await startServices({
    environment: environmentWith(settings),
    replicas: {
      ingest: 2,
      extractor: 2,
      verifier: 2,
      classifier: 2,
      projector: 2,
      consolidator: 2,
    },
    onLine: (line, name) => appendFileSync(join(folder, 'services.log'), `${name} ${line}\n`),
  }).catch(async (error) => {
    await Promise.all([servers.stop(), model.close()]);
    throw error;
  });

  const deaths: string[] = [];
  for (const daemon of [...servers.daemons, ...services.daemons]) {
    daemon.on('died', (how) => deaths.push(`${daemon.name} (${how})`));
  }
  const database = new pg.Pool({ connectionString: settings.DATABASE_URL, max: 4 });
  database.on('error', () => undefined);

  return {
    url: services.url,
    prefix: PREFIX,
    settings,
    model,
    servers,
    services,
    /** Processes that ended when nobody had killed them. */
    deaths,
    database,
    kafka: new Kafka({
      brokers: servers.kafka!.brokers,
      logLevel: logLevel.NOTHING,
      requestTimeout: 5000,
      retry: { retries: 2, maxRetryTime: 500 },
    }),
    async stop() {
      await Promise.all(services.daemons.map((daemon) => daemon.kill()));
      await Promise.all([database.end(), model.close(), servers.stop()]);
    },
  };
}

export type Cluster = Awaited<ReturnType<typeof startCluster>>;
