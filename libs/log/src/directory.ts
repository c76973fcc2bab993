import { randomUUID } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import {
  type ControlEvent,
  EVENT_SCHEMA_VERSION,
  NamespaceId,
  NamespaceSettings,
  ProfileId,
} from '#contracts';
import { SetupError } from '#settings';
import type { Database } from './database/database.js';
import { type Key, UnreadableError } from './keys/key.js';

export const DEFAULT_NAMESPACE: string = 'default';

export class NoSuchProfileError extends Error {}

export interface Namespace {
  readonly id: NamespaceId;
  readonly key: Key;
}

export interface ProfileRef {
  readonly id: ProfileId;
  readonly namespaceId: NamespaceId;
  readonly key: Key;
}

const Wrapped = z.instanceof(Buffer);
const ProfileRow = z.object({ id: ProfileId, namespace_id: NamespaceId, wrapped_key: Wrapped });

/** Turns names into ids and keys. A profile's name is kept only as a keyed hash. */
export class Directory {
  private readonly namespaces = new LRUCache<string, Namespace>({ max: 10_000 });
  private readonly profiles = new LRUCache<ProfileId, ProfileRef>({ max: 10_000 });

  private constructor(
    private readonly database: Database,
    private readonly master: Key,
  ) {}

  static async isEmpty(database: Database): Promise<boolean> {
    const any = await database.shared((sql) =>
      sql.first(z.object({}), 'select from namespaces limit 1'),
    );
    return any === null;
  }

  /** Makes the default namespace if it is not there, and proves the master key on it. */
  static async open(database: Database, master: Key): Promise<Directory> {
    const directory = new Directory(database, master);
    await directory.createNamespace(DEFAULT_NAMESPACE);
    try {
      await directory.namespace(DEFAULT_NAMESPACE);
    } catch (error) {
      if (!(error instanceof UnreadableError)) throw error;
      throw new SetupError(
        'This is not the master key that the store was made with. Set ANNALS_MASTER_KEY to that one.',
      );
    }
    return directory;
  }

  async createNamespace(name: string): Promise<void> {
    const id = randomUUID();
    const { type, data }: ControlEvent = { type: 'namespace.created', data: {} };
    await this.database.shared((sql) =>
      sql.run(
        `with created as (
           insert into namespaces values ($1, $2, $3) on conflict (name) do nothing returning id)
         insert into events select id, 1, $4, $5, $6, now(), $7 from created`,
        [id, name, this.master.wrapNew(id), randomUUID(), type, EVENT_SCHEMA_VERSION, data],
      ),
    );
  }

  async namespace(name: string): Promise<Namespace | null> {
    const cached = this.namespaces.get(name);
    if (cached) return cached;
    const row = await this.database.shared((sql) =>
      sql.first(
        z.object({ id: NamespaceId, wrapped_key: Wrapped }),
        'select id, wrapped_key from namespaces where name = $1',
        [name],
      ),
    );
    if (!row) return null;
    const namespace = { id: row.id, key: this.master.unwrap(row.wrapped_key, row.id) };
    this.namespaces.set(name, namespace);
    return namespace;
  }

  settingsOf(_id: NamespaceId): Promise<NamespaceSettings> {
    return Promise.resolve(NamespaceSettings.parse({}));
  }

  /** After an erasure, so that this process no longer holds the key. */
  forgetProfile(id: ProfileId): void {
    this.profiles.delete(id);
  }

  forgetNamespace(name: string): void {
    this.namespaces.delete(name);
  }

  async profileNamed(namespace: Namespace, name: string): Promise<ProfileRef | null> {
    const values = [namespace.id, namespace.key.hash('profile', name)];
    return (await this.profilesWhere('namespace_id = $1 and name_hash = $2', values))[0] ?? null;
  }

  async createProfile(namespace: Namespace, name: string): Promise<ProfileRef> {
    const id = randomUUID();
    await this.database.shared((sql) =>
      sql.run(
        `insert into profiles (id, namespace_id, name_hash, wrapped_key) values ($1, $2, $3, $4)
         on conflict (namespace_id, name_hash) do nothing`,
        [id, namespace.id, namespace.key.hash('profile', name), this.master.wrapNew(id)],
      ),
    );
    const profile = await this.profileNamed(namespace, name);
    if (!profile) throw new Error('A profile vanished as it was made.');
    return profile;
  }

  async profile(id: ProfileId): Promise<ProfileRef> {
    const profile = this.profiles.get(id) ?? (await this.profilesWhere('id = $1', [id]))[0];
    if (!profile) throw new NoSuchProfileError(`There is no profile ${id}.`);
    return profile;
  }

  async *everyProfile(): AsyncGenerator<ProfileRef> {
    let after = '00000000-0000-0000-0000-000000000000';
    for (;;) {
      const page = await this.profilesWhere('id > $1 order by id limit 500', [after]);
      yield* page;
      const last = page.at(-1);
      if (!last) return;
      after = last.id;
    }
  }

  private async profilesWhere(condition: string, values: unknown[]): Promise<ProfileRef[]> {
    const rows = await this.database.shared((sql) =>
      sql.rows(
        ProfileRow,
        `select id, namespace_id, wrapped_key from profiles where ${condition}`,
        values,
      ),
    );
    return rows.map(({ id, namespace_id: namespaceId, wrapped_key: wrapped }) => {
      const profile = this.profiles.get(id) ?? {
        id,
        namespaceId,
        key: this.master.unwrap(wrapped, id),
      };
      this.profiles.set(id, profile);
      return profile;
    });
  }
}
