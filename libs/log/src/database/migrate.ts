import { type DataSource, MigrationExecutor } from 'typeorm';
import { SetupError } from '#settings';

const LOCK: string = "hashtext('annals.migrations')";

/** Processes that start together take turns. */
export async function migrate(source: DataSource): Promise<void> {
  const runner = source.createQueryRunner();
  await runner.query(`select pg_advisory_lock(${LOCK})`);
  try {
    const executor = new MigrationExecutor(source, runner);
    const known = new Set(source.migrations.map(({ name }) => name));
    const later = (await executor.getExecutedMigrations()).find(({ name }) => !known.has(name));
    if (later) {
      throw new SetupError(
        `This store was written by a later release (migration ${later.name}). Upgrade Annals to open it.`,
      );
    }
    await executor.executePendingMigrations();
  } finally {
    await runner.query(`select pg_advisory_unlock(${LOCK})`);
    await runner.release();
  }
}
