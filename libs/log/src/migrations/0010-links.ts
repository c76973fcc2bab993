import type { MigrationInterface, QueryRunner } from 'typeorm';
import { confine } from './confine.js';

export class Links implements MigrationInterface {
  readonly name = 'Links1798156800010';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- A row for each end of a link. Both ids are of assertions.
      create table links (
        profile_id uuid not null default current_stream(),
        id uuid not null,
        other_id uuid not null,
        act_id uuid not null,
        version integer not null,
        is_first boolean not null,
        kind text not null,
        content_id uuid not null,
        is_undone boolean not null default false,
        primary key (profile_id, id, act_id)
      );
      ${confine('links', 'select, insert, update, delete')}
      alter policy own_stream on links using (profile_id = (select current_stream()));
      alter table links alter profile_id set (n_distinct = 1);
      create index memories_superseded on memories (profile_id, superseded_by) where superseded_by is not null`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('drop table links; drop index memories_superseded');
  }
}
