import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Quarantine implements MigrationInterface {
  readonly name = 'Quarantine1798156800006';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      alter table memories add quarantine jsonb;
      alter table assertions add quarantined boolean not null default false;
      alter table messages add withheld jsonb not null default '[]';
      create index memories_quarantined on memories (profile_id, version) where quarantine is not null;
      create index memories_outranked on memories (profile_id, superseded_by) where reason = 'outranked';`);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('Dropping it would release what is quarantined.'));
  }
}
