import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Browsing implements MigrationInterface {
  readonly name = 'Browsing1798156800012';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- Under the profile's own key. An older profile gets it when it is next reached by name.
      alter table profiles add sealed_name bytea;
      create index memories_shelved on memories (profile_id, shelf, version) where shelf is not null;
      create index ingestions_order on ingestions (profile_id, first_version);
      create index ingestions_age on ingestions (profile_id, recorded_at);
      create index events_paid on events (stream_id, recorded_at) where data#>>'{usage,calls}' <> '0'`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      alter table profiles drop sealed_name;
      drop index memories_shelved, ingestions_order, ingestions_age, events_paid`);
  }
}
