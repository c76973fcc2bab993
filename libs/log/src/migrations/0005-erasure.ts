import type { MigrationInterface, QueryRunner } from 'typeorm';
import { confine } from './confine.js';

export class Erasure implements MigrationInterface {
  readonly name = 'Erasure1798156800005';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      alter table profiles add consent boolean;
      grant update (consent) on profiles to annals_service;
      grant delete, update (ciphertext) on vault to annals_service;
      create index usage_profile on usage (profile_id);
      alter table sessions add erased integer not null default 0;

      create table erased (
        profile_id uuid not null default current_stream(),
        id uuid not null,
        lives_on_in uuid,
        primary key (profile_id, id)
      );
      create table tombstones (
        profile_id uuid not null default current_stream(),
        fingerprint uuid not null,
        key uuid
      );
      create index tombstones_fingerprint on tombstones (profile_id, fingerprint);
      create index tombstones_key on tombstones (profile_id, key);
      ${confine('erased', 'select, insert, delete')}
      ${confine('tombstones', 'select, insert, delete')}

      create table erasures (
        id uuid primary key,
        namespace_id uuid not null,
        profile_id uuid,
        scope text not null,
        erased_at timestamptz not null,
        counts jsonb not null,
        name_hash uuid,
        in_ledger boolean not null default false,
        out_of_index boolean not null default false
      );
      create index erasures_owed on erasures (erased_at) where not (in_ledger and out_of_index);
      create index erasures_name on erasures (name_hash) where name_hash is not null;
      ${confine('erasures', 'insert')}`);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('Tombstones are never dropped by a migration.'));
  }
}
