import type { MigrationInterface, QueryRunner } from 'typeorm';
import { confine } from './confine.js';

const LIVE: string =
  'quarantine is null and valid_to is null and yielded_to is null and shelf is null';

const TABLES: Record<string, string> = {
  reliances: `
    on_id uuid not null,
    id uuid not null,
    primary key (profile_id, on_id, id)`,
  acts: `
    id uuid not null,
    version integer not null,
    consolidation_id uuid,
    kind text not null,
    reason text,
    assertion_ids uuid[] not null,
    other_ids uuid[] not null,
    recorded_at bigint not null,
    undone_at bigint,
    primary key (profile_id, id)`,
  consolidations: `
    id uuid not null,
    version integer not null,
    trigger text not null,
    reference_at bigint,
    recorded_at bigint not null,
    through integer,
    until integer,
    reviewed integer not null default 0,
    ingestion_ids uuid[] not null default '{}',
    counts jsonb,
    served_through bigint,
    primary key (profile_id, id)`,
};

// What ranks a memory for the archive is in the vault, so the consolidator fills it in for older rows.
const CHANGES: string = `
  alter table assertions add marks jsonb not null default '{}', add muted jsonb, add overruled_at bigint;
  alter table messages add muted jsonb not null default '[]';
  alter table memories
    add standing jsonb, add shelf text, add yielded_to uuid, add rivals uuid[] not null default '{}',
    add type text, add importance float8, add fades text, add renewed_at bigint, add recorded_at bigint,
    add keep_rank bigint;

  create index assertions_order on assertions (profile_id, version);
  create index messages_muted on messages (profile_id, id) where muted <> '[]';
  create index memories_unranked on memories (profile_id, version) where type is null and quarantine is null;
  create index memories_yielded on memories (profile_id, yielded_to) where yielded_to is not null;
  create index memories_kept on memories (profile_id, keep_rank, version) where ${LIVE};
  create index memories_fading on memories (profile_id, fades, renewed_at) where ${LIVE} and fades is not null;
  create index memories_expiring on memories (profile_id, expires_at) where ${LIVE} and expires_at is not null;
  create index memories_tasks on memories (profile_id, version) where ${LIVE} and type = 'task';
  create index acts_order on acts (profile_id, version);
  create index acts_consolidation on acts (profile_id, consolidation_id, version);
  create index consolidations_order on consolidations (profile_id, version);
  create index consolidations_open on consolidations (profile_id, version) where counts is null;
  create index usage_latest on usage (profile_id, recorded_at);

  create table alarms (
    profile_id uuid primary key default current_stream(),
    due_at timestamptz not null,
    has_rung boolean not null default false
  );
  create index alarms_due on alarms (due_at);
  ${confine('alarms', 'select, insert, update, delete')}
  -- Spread over a day, so that an upgrade does not set every profile to work at once.
  insert into alarms (profile_id, due_at)
    select id, now() + interval '1 hour' + random() * interval '1 day' from profiles`;

export class Lifecycle implements MigrationInterface {
  readonly name = 'Lifecycle1798156800009';

  async up(runner: QueryRunner): Promise<void> {
    for (const [table, columns] of Object.entries(TABLES)) {
      await runner.query(
        `create table ${table} (profile_id uuid not null default current_stream(), ${columns});
         ${confine(table, 'select, insert, update, delete')}
         alter policy own_stream on ${table} using (profile_id = (select current_stream()));
         alter table ${table} alter profile_id set (n_distinct = 1)`,
      );
    }
    await runner.query(CHANGES);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('Dropping it would bring back what is forgotten.'));
  }
}
