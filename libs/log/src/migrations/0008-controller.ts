import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Controller implements MigrationInterface {
  readonly name = 'Controller1798156800008';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query('select');
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('select');
  }
}
