import type { MigrationInterface, QueryRunner } from 'typeorm';
import { confine } from './confine.js';

export class Controller implements MigrationInterface {
  readonly name = 'Controller1798156800008';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      alter table usage add episode_id uuid;
      create index usage_episode on usage (episode_id, recorded_at) where episode_id is not null;

      create table feedback (
        profile_id uuid not null default current_stream(),
        version integer not null,
        namespace_id uuid not null,
        recorded_at bigint not null,
        recall_id uuid not null,
        episode_id uuid not null,
        data jsonb not null,
        primary key (profile_id, version)
      );
      create index feedback_recall on feedback (recall_id);
      create index feedback_episode on feedback (episode_id, version);
      create index feedback_namespace on feedback (namespace_id, recorded_at);
      ${confine('feedback', 'select, insert, delete')}`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('drop table feedback; alter table usage drop episode_id');
  }
}
