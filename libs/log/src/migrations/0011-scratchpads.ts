import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Scratchpads implements MigrationInterface {
  readonly name = 'Scratchpads1798156800011';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(
      "create index messages_scratchpads on messages (profile_id, session_id, said_at, position) where origin = 'scratchpad'",
    );
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('drop index messages_scratchpads');
  }
}
