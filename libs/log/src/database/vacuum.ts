import { z } from 'zod';
import type { Database } from './database.js';
import { BigNumber } from './sql.js';

/** Small tables whose rows are rewritten all the time. */
const CHURNING: string = 'cursors, outbox, profiles, work';
const MIN_GROWTH_BYTES: number = 256 * 1024;
const GROWTH: number = 1.3;

/** Does autovacuum's job for PGlite, which has no background processes. */
export class Vacuum {
  private walPosition = '';

  constructor(private readonly database: Database) {}

  async run(): Promise<void> {
    if ((await this.currentWalPosition()) === this.walPosition) return;
    const tables = await this.database.shared((sql) =>
      sql.rows(
        z.object({ name: z.string(), known: BigNumber, actual: BigNumber }),
        `select oid::regclass::text as name, relpages::bigint * 8192 as known, pg_relation_size(oid) as actual
         from pg_class where relkind = 'r' and relnamespace = 'public'::regnamespace`,
      ),
    );
    const grown = tables.filter(({ known, actual }) => actual > known * GROWTH + MIN_GROWTH_BYTES);
    await this.database.shared((sql) => sql.run(`vacuum ${CHURNING}`));
    for (const { name } of grown) {
      await this.database.shared((sql) => sql.run(`vacuum (analyze) ${name}`));
    }
    this.walPosition = await this.currentWalPosition();
  }

  private async currentWalPosition(): Promise<string> {
    const { position } = await this.database.shared((sql) =>
      sql.one(
        z.object({ position: z.string() }),
        'select pg_current_wal_insert_lsn()::text as position',
      ),
    );
    return position;
  }
}
