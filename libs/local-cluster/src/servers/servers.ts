import { join } from 'node:path';
import { SetupError } from '#settings';
import { allOrNone } from '../all-or-none.js';
import { findJava } from '../install/java.js';
import { findPostgres } from '../install/postgres-programs.js';
import type { Daemon } from '../process/daemon.js';
import { type Elasticsearch, startElasticsearch } from './elasticsearch.js';
import { type Kafka, startKafka } from './kafka.js';
import { type Postgres, startPostgres } from './postgres.js';
import type { ServerOptions } from './server.js';

/** The settings that lead Annals to its three servers. */
export type Addresses = Record<'DATABASE_URL' | 'KAFKA_BROKERS' | 'ELASTICSEARCH_URL', string>;

export interface ServersOptions extends ServerOptions {
  /** Servers that run already, which are used and not started. */
  readonly given?: Partial<Addresses>;
  readonly databasePassword?: string;
}

interface Started {
  postgres?: Postgres;
  kafka?: Kafka;
  elasticsearch?: Elasticsearch;
}

export interface Servers extends Readonly<Started> {
  readonly addresses: Addresses;
  /** Those that were started. */
  readonly daemons: readonly Daemon[];
  readonly stop: () => Promise<void>;
}

/** Starts the three side by side, each in a folder under `folder`. If it throws, none is running. */
export async function startServers(options: ServersOptions): Promise<Servers> {
  const { folder, report, given = {}, databasePassword: password } = options;
  await findPrerequisites(options);

  const started: Started = {};
  const daemons = (): Daemon[] =>
    [started.postgres, started.kafka, started.elasticsearch].flatMap((each) => each ?? []);
  const stop = async (): Promise<void> => {
    await Promise.all(daemons().map((daemon) => daemon.stop()));
  };
  const at = (name: string, signal: AbortSignal): ServerOptions => ({
    folder: join(folder, name),
    report,
    signal,
  });
  const starts = [
    async (signal: AbortSignal) => {
      if (given.DATABASE_URL) return;
      started.postgres = await startPostgres({ ...at('postgres', signal), password });
    },
    async (signal: AbortSignal) => {
      if (given.KAFKA_BROKERS) return;
      started.kafka = await startKafka(at('kafka', signal));
    },
    async (signal: AbortSignal) => {
      if (given.ELASTICSEARCH_URL) return;
      started.elasticsearch = await startElasticsearch(at('elasticsearch', signal));
    },
  ];
  try {
    await allOrNone(starts, options.signal);
  } catch (error) {
    await stop();
    throw error;
  }
  const addresses = {
    DATABASE_URL: started.postgres?.url ?? given.DATABASE_URL ?? '',
    KAFKA_BROKERS: started.kafka?.brokers.join(',') ?? given.KAFKA_BROKERS ?? '',
    ELASTICSEARCH_URL: started.elasticsearch?.url ?? given.ELASTICSEARCH_URL ?? '',
  };
  return { ...started, addresses, daemons: daemons(), stop };
}

/** Before anything starts, so that all that is missing is named at once. */
async function findPrerequisites(options: ServersOptions): Promise<void> {
  const { DATABASE_URL, KAFKA_BROKERS, ELASTICSEARCH_URL } = options.given ?? {};
  const searches = [
    () => (KAFKA_BROKERS && ELASTICSEARCH_URL ? null : findJava(options)),
    () => (DATABASE_URL ? null : findPostgres(join(options.folder, 'postgres', 'data'), options)),
  ];
  const missing: string[] = [];
  for (const search of searches) {
    await search()?.catch((error: unknown) => {
      if (!(error instanceof SetupError)) throw error;
      missing.push(error.message);
    });
  }
  if (missing.length > 0) throw new SetupError(missing.join('\n'));
}
