import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Addresses, lockFile, type Services } from '#local-cluster';
import { SetupError } from '#settings';

/** The cluster's part of the data folder, apart from any embedded store's, held by one launcher. */
export class ClusterFolder {
  readonly path: string;
  readonly addressFile: string;
  readonly masterKeyFile: string;
  private readonly unlock: () => void;

  constructor(dataFolder: string) {
    this.path = join(dataFolder, 'cluster');
    this.addressFile = join(dataFolder, 'cluster.json');
    this.masterKeyFile = join(this.path, 'master.key');
    this.unlock = take(this.path);
    // A launcher that was killed left its addresses, which must not pass for this one's.
    rmSync(this.addressFile, { force: true });
  }

  masterKey(): string {
    return this.secret(this.masterKeyFile, 'or set ANNALS_MASTER_KEY');
  }

  databasePassword(): string {
    return this.secret(join(this.path, 'postgres.password'), 'or set DATABASE_URL');
  }

  publish(addresses: Addresses, { url, daemons }: Services): void {
    const cluster = {
      kafkaBrokers: addresses.KAFKA_BROKERS.split(','),
      elasticsearchUrl: addresses.ELASTICSEARCH_URL.split(',')[0],
      databaseUrl: addresses.DATABASE_URL,
      url,
      services: daemons.map(({ name, url, pid }) => ({ name, url, pid })),
    };
    writePrivately(this.addressFile, JSON.stringify(cluster, null, 2));
  }

  close(): void {
    rmSync(this.addressFile, { force: true });
    this.unlock();
  }

  /** Made only before the database is: a new one would open nothing that is stored. */
  private secret(file: string, otherwise: string): string {
    if (!existsSync(file)) {
      if (existsSync(join(this.path, 'postgres', 'data'))) {
        throw new SetupError(`The cluster's database needs ${file}. Put it back, ${otherwise}.`);
      }
      writePrivately(file, randomBytes(32).toString('base64url'));
    }
    return readFileSync(file, 'utf8').trim();
  }
}

function take(folder: string): () => void {
  let unlock;
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    unlock = lockFile(join(folder, 'lock'));
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    throw new SetupError(`ANNALS_DATA_DIR: cannot use ${folder}: ${error.message}`);
  }
  if (unlock) return unlock;
  throw new SetupError(
    `Another cluster is using ${folder}. Stop it, or set ANNALS_DATA_DIR to another folder.`,
  );
}

function writePrivately(file: string, line: string): void {
  writeFileSync(`${file}.new`, `${line}\n`, { mode: 0o600, flush: true });
  renameSync(`${file}.new`, file);
}
