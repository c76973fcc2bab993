import type { MigrationInterface, QueryRunner } from 'typeorm';
import { confine } from './confine.js';

// Times are epoch milliseconds. Keyed hashes have 128 bits, and are kept as uuid for its size.
const TABLES: Record<string, string> = {
  sessions: `
    id uuid not null,
    name_hash uuid not null,
    version integer not null,
    length integer not null,
    sequence_length integer not null,
    first_said_at bigint not null,
    last_said_at bigint not null,
    primary key (profile_id, id),
    unique (profile_id, name_hash)`,
  messages: `
    id uuid not null,
    session_id uuid not null,
    ingestion_id uuid not null,
    position integer not null,
    sequence integer,
    key uuid,
    fingerprint uuid not null,
    origin text not null,
    said_at bigint not null,
    offset_minutes integer not null,
    time_assumed boolean not null,
    recorded_at bigint not null,
    revised_at bigint,
    outdated_at bigint,
    primary key (profile_id, id),
    unique (profile_id, session_id, position)`,
  speakers: `
    name_hash uuid not null,
    message_id uuid not null,
    primary key (profile_id, name_hash)`,
  assertions: `
    id uuid not null,
    memory_id uuid not null,
    message_id uuid not null,
    chain uuid not null,
    value uuid not null,
    reaches_others boolean not null,
    outdated_at bigint,
    version integer not null,
    recorded_at bigint not null,
    primary key (profile_id, id)`,
  memories: `
    id uuid not null,
    version integer not null,
    valid_from bigint not null,
    valid_to bigint,
    superseded_by uuid,
    reason text,
    expires_at bigint,
    tags uuid[] not null,
    primary key (profile_id, id),
    unique (profile_id, version)`,
  documents: `
    id uuid not null,
    kind text not null,
    text_id uuid not null,
    version integer not null,
    changed integer not null,
    model text not null,
    vectors_id uuid,
    primary key (profile_id, id)`,
  ingestions: `
    id uuid not null,
    first_version integer not null,
    last_version integer not null,
    recorded_at bigint not null,
    ended boolean not null,
    follows uuid[] not null,
    tally jsonb not null,
    primary key (profile_id, id)`,
  work: `
    stage text not null,
    version integer not null,
    ingestion_id uuid not null,
    open boolean not null,
    changed integer not null,
    size integer not null,
    unread jsonb,
    failed jsonb not null,
    error_ids uuid[] not null,
    primary key (profile_id, stage, version)`,
};

const INDEXES: string = `
  create unique index sessions_order on sessions (profile_id, version);
  create index messages_key on messages (profile_id, key) where key is not null;
  create index messages_fingerprint on messages (profile_id, fingerprint) where sequence is not null;
  create index assertions_value on assertions (profile_id, chain, value);
  create index assertions_reaching on assertions (profile_id, chain) where reaches_others;
  create index assertions_memory on assertions (profile_id, memory_id);
  create index assertions_message on assertions (profile_id, message_id);
  create index documents_changed on documents (profile_id, changed);
  create index documents_model on documents (profile_id, model, version);
  create index ingestions_pending on ingestions (profile_id, first_version) where not ended;
  create index work_ingestion on work (profile_id, ingestion_id);`;

export class Projections implements MigrationInterface {
  readonly name = 'Projections1798156800002';

  async up(runner: QueryRunner): Promise<void> {
    for (const [table, columns] of Object.entries(TABLES)) {
      await runner.query(
        `create table ${table} (profile_id uuid not null default current_stream(), ${columns});
         ${confine(table, 'select, insert, update, delete')}`,
      );
    }
    await runner.query(INDEXES);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`drop table ${Object.keys(TABLES).join(', ')}`);
  }
}
