import type { MigrationInterface, QueryRunner } from 'typeorm';
import { confine } from './confine.js';

const ROLE: string = `
  do $$ begin
    begin
      if to_regrole('annals_service') is null then create role annals_service nologin; end if;
    exception when duplicate_object or unique_violation then null;
    end;
    if not pg_has_role('annals_service', 'usage') then grant annals_service to current_user; end if;
    execute format('grant usage on schema %I to annals_service', current_schema());
  exception when insufficient_privilege then
    raise 'Annals needs a role. Have an administrator run: create role annals_service nologin; grant annals_service to %;', current_user;
  end $$;

  create function current_stream() returns uuid language sql stable
    as $$ select nullif(current_setting('annals.stream', true), '')::uuid $$;`;

const TABLES: string = `
  create table namespaces (
    id uuid primary key,
    name text not null unique,
    wrapped_key bytea not null
  );

  create table profiles (
    id uuid primary key,
    namespace_id uuid not null references namespaces,
    name_hash uuid not null,
    wrapped_key bytea not null,
    version integer not null default 0,
    epoch integer not null default 0,
    unique (namespace_id, name_hash)
  );

  create table events (
    stream_id uuid not null default current_stream(),
    version integer not null,
    id uuid not null,
    type text not null,
    schema_version integer not null,
    recorded_at timestamptz not null,
    data jsonb not null,
    primary key (stream_id, version)
  );

  create table vault (
    profile_id uuid not null default current_stream(),
    id uuid not null,
    ciphertext bytea not null,
    derived_from uuid[] not null,
    primary key (profile_id, id)
  );
  alter table vault alter ciphertext set storage external;

  create table outbox (
    id bigint generated always as identity primary key,
    profile_id uuid not null default current_stream(),
    namespace_id uuid not null,
    first_version integer not null,
    last_version integer not null,
    stages text[] not null
  );

  create table cursors (
    profile_id uuid not null,
    stage text not null,
    namespace_id uuid not null,
    position integer not null default 0,
    announced integer not null,
    due_at timestamptz,
    attempts integer not null default 0,
    lease_id uuid,
    leased_until timestamptz,
    primary key (profile_id, stage)
  );
  create index cursors_due on cursors (stage, namespace_id, due_at) where due_at is not null;

  create table usage (
    id uuid primary key,
    profile_id uuid not null,
    kind text not null,
    recorded_at timestamptz not null,
    data jsonb not null
  );
  create index usage_age on usage (recorded_at);`;

export class Log implements MigrationInterface {
  readonly name = 'Log1798156800001';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(ROLE);
    await runner.query(TABLES);
    await runner.query(
      confine('profiles', 'select, update (version, epoch)', 'id') +
        confine('events', 'select, insert', 'stream_id') +
        confine('vault', 'select, insert') +
        confine('outbox', 'insert') +
        confine('cursors', 'select, update') +
        confine('usage', 'select'),
    );
  }

  down(): Promise<void> {
    return Promise.reject(new Error('The log is never dropped by a migration.'));
  }
}
