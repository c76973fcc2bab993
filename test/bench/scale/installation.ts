import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Postgres, startPostgres } from '#local-cluster';
import { type Database, openDatabase } from '#log';
import { readSettings } from '#settings';
import { call } from '../../support/api.js';
import { Server } from '../../support/server.js';
import type { Environment } from '../../support/stores.js';
import { cpuMsOf, residentMegabytesOf } from './process-tree.js';

export const DEPLOYMENTS = ['embedded', 'single', 'cluster'] as const;
export type Deployment = (typeof DEPLOYMENTS)[number];

/** No secret: all that it guards is made up. */
export const MASTER_KEY = 'the-master-key-of-the-scale-benchmark';

export interface Setup {
  deployment: Deployment;
  settings: Environment;
}

/** Annals and whatever servers it needs, with all their data in one folder. */
export class Installation {
  server!: Server;
  startSeconds = NaN;
  private postgres: Postgres | undefined;
  private isUp = false;

  private constructor(
    readonly setup: Setup,
    private readonly folder: string,
  ) {}

  static async during<Result>(
    setup: Setup,
    folder: string,
    work: (installation: Installation) => Promise<Result>,
  ) {
    const installation = new Installation(setup, folder);
    try {
      if (setup.deployment === 'single')
        installation.postgres = await startPostgres({
          folder: join(folder, 'server'),
          report: console.error,
        });
      await installation.start();
      return await work(installation);
    } finally {
      await installation.stop();
      await installation.postgres?.stop();
    }
  }

  /** Until it is ready and has its embedding model. */
  async start(changes: Environment = {}) {
    const startedAt = performance.now();
    this.server = await Server.start({ ...this.settings, ...changes });
    this.isUp = true;
    this.startSeconds = (performance.now() - startedAt) / 1000;
    // The year's benchmark measures consolidation. Here it would fall into whatever is being timed.
    await call('PATCH', `${this.server.url}/v1/namespaces/default/settings`, {
      lifecycle: { automatic: false },
    });
    while (!/^annals_embedder_ready 1/m.test(await this.server.metrics())) {
      if (performance.now() - startedAt > 600_000) throw new Error('No embedding model came.');
      await new Promise((resolve) => setTimeout(resolve, 200));
    }
  }

  async stop() {
    if (this.isUp) await this.server.stop();
    this.isUp = false;
  }

  /** Of everything but the stand-in embedder and the client. */
  cpuMs() {
    return cpuMsOf([this.server.pid!, this.postgres?.pid ?? 0]);
  }

  embeddingCpuMs() {
    return cpuMsOf([this.server.pid!], 'model.worker');
  }

  databaseCpuMs() {
    if (this.setup.deployment === 'embedded') return NaN;
    const pidFile = join(this.folder, 'cluster/postgres/data/postmaster.pid');
    return cpuMsOf([this.postgres?.pid ?? parseInt(readFileSync(pidFile, 'utf8'))]);
  }

  /** A single node's PostgreSQL is left out. A cluster's servers are its launcher's children. */
  megabytes() {
    return residentMegabytesOf([this.server.pid!]);
  }

  /** An embedded database has one user at a time, so there this leaves the server stopped. */
  async withDatabase<Result>(work: (database: Database) => Promise<Result>) {
    if (this.setup.deployment === 'embedded') await this.stop();
    const DATABASE_URL = this.postgres?.url ?? this.cluster()?.databaseUrl;
    const opened = await openDatabase(readSettings({ ...this.settings, DATABASE_URL }));
    return work(opened.database).finally(opened.close);
  }

  /** Zero where the index is held in memory. */
  async searchIndexBytes(): Promise<number> {
    const url = this.cluster()?.elasticsearchUrl;
    if (!url) return 0;
    await call('POST', `${url}/annals*/_forcemerge?max_num_segments=1`);
    await call('POST', `${url}/annals*/_refresh`);
    await call('POST', `${url}/annals*/_flush`);
    const { primaries } = (await call('GET', `${url}/annals*/_stats/store`)).body._all;
    // A cluster that has just started may have no index yet.
    return primaries.store?.size_in_bytes ?? 0;
  }

  private cluster(): { databaseUrl: string; elasticsearchUrl: string } | undefined {
    if (this.setup.deployment !== 'cluster') return undefined;
    return JSON.parse(readFileSync(join(this.folder, 'cluster.json'), 'utf8'));
  }

  private get settings(): Environment {
    return {
      ANNALS_DATA_DIR: this.folder,
      ANNALS_MASTER_KEY: MASTER_KEY,
      DATABASE_URL: this.postgres?.url,
      TEST_PROCESSES: this.setup.deployment === 'cluster' ? 'yes' : '',
      ...this.setup.settings,
    };
  }
}
