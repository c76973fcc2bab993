import type { MigrationInterface, QueryRunner } from 'typeorm';
import { confine } from './confine.js';

export class Quarantine implements MigrationInterface {
  readonly name = 'Quarantine1798156800006';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`select 1`);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('Dropping it would release what is quarantined.'));
  }
}
