import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Cluster implements MigrationInterface {
  readonly name = 'Cluster1798156800003';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      create table turns (name text primary key, holder uuid, held_until timestamptz);
      alter table outbox add trace text;
      alter table cursors add traces text[] not null default '{}';
      alter table usage add published boolean not null default false;
      create index usage_unpublished on usage (recorded_at) where not published;
      create index work_failed on work (profile_id, ingestion_id) where not open and error_ids <> '{}';`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      drop table turns;
      alter table outbox drop trace;
      alter table cursors drop traces;
      alter table usage drop published;
      drop index work_failed;`);
  }
}
