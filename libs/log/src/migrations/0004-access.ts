import type { MigrationInterface, QueryRunner } from 'typeorm';
import { confine } from './confine.js';

export class Access implements MigrationInterface {
  readonly name = 'Access1798156800004';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      alter table namespaces add version integer not null default 1, add settings_id uuid;
      ${confine('namespaces', 'select (id, version, settings_id), update (version, settings_id)', 'id')}

      create table api_keys (
        id uuid primary key,
        namespace_id uuid not null default current_stream(),
        version integer not null,
        digest text not null unique,
        scopes text[] not null,
        profiles uuid[],
        label_id uuid,
        created_at bigint not null,
        expires_at bigint,
        revoked_at bigint,
        unique (namespace_id, version)
      );
      ${confine('api_keys', 'select, insert, update (revoked_at), delete', 'namespace_id')}

      create table audit (
        id uuid primary key,
        namespace_id uuid,
        at bigint not null,
        actor text not null,
        key_id uuid,
        subject_hash uuid,
        action text not null,
        method text not null,
        route text not null,
        profile_id uuid,
        target_id uuid,
        result_id uuid,
        status smallint,
        count integer not null
      );
      create index audit_trail on audit (namespace_id, at, id);
      create index audit_profile on audit (profile_id, at, id) where profile_id is not null;
      create index audit_age on audit (at);
      ${confine('audit', 'select', 'namespace_id')}

      -- Unlogged, so that counting a request waits for no disk. A crash forgives a minute's use.
      create unlogged table rates (
        namespace_id uuid not null,
        kind text not null,
        per_minute integer not null,
        clear_at timestamptz not null,
        primary key (namespace_id, kind)
      );
      create unlogged table reservations (
        id uuid primary key,
        namespace_id uuid not null,
        messages integer not null,
        held_until timestamptz not null
      );
      create index profiles_in_order on profiles (namespace_id, id);`);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('Keys and audit records are never dropped by a migration.'));
  }
}
