import type { MigrationInterface, QueryRunner } from 'typeorm';
import { confine } from './confine.js';

export class Access implements MigrationInterface {
  readonly name = 'Access1798156800004';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`select 1`);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('Keys and audit records are never dropped by a migration.'));
  }
}
