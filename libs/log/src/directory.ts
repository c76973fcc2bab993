import { randomUUID } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import {
  type ControlEvent,
  EVENT_SCHEMA_VERSION,
  NamespaceId,
  type NamespaceSettings,
  ProfileId,
} from '#contracts';
import { SetupError } from '#settings';
import type { Database } from './database/database.js';
import type { Sql } from './database/sql.js';
import { type Key, UnreadableError } from './keys/key.js';
import { KEY_CACHE, type Namespace, Namespaces, type StoredKey } from './namespaces.js';

export const DEFAULT_NAMESPACE: string = 'default';

export class NoSuchProfileError extends Error {}

/** Its profiles went with it, so whoever copes with their loss copes with this. */
export class NoSuchNamespaceError extends NoSuchProfileError {}

export class TooManyProfilesError extends Error {}

export interface ProfileRef {
  readonly id: ProfileId;
  readonly namespaceId: NamespaceId;
  readonly key: Key;
}

const Wrapped = z.instanceof(Buffer);
const ProfileRow = z.object({
  id: ProfileId,
  namespace_id: NamespaceId,
  wrapped_key: Wrapped,
  sealed_name: Wrapped.nullable(),
});

const placeOfName = (id: string): string => `name of ${id}`;

/** Turns names into ids and keys. A profile's name is found by a keyed hash, and kept under its own key. */
export class Directory {
  private readonly namespaces: Namespaces;
  private readonly profiles = new LRUCache<ProfileId, ProfileRef>(KEY_CACHE);

  private constructor(
    private readonly database: Database,
    private readonly master: Key,
  ) {
    this.namespaces = new Namespaces(database, master);
  }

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

  /** Null if the name is taken. */
  async createNamespace(name: string): Promise<NamespaceId | null> {
    const id = NamespaceId.parse(randomUUID());
    const { type, data }: ControlEvent = { type: 'namespace.created', data: {} };
    const created = await this.database.shared((sql) =>
      sql.first(
        z.object({}),
        `with created as (
           insert into namespaces values ($1, $2, $3) on conflict (name) do nothing returning id)
         insert into events select id, 1, $4, $5, $6, now(), $7 from created returning version`,
        [id, name, this.master.wrapNew(id), randomUUID(), type, EVENT_SCHEMA_VERSION, data],
      ),
    );
    return created && id;
  }

  async namespace(name: string): Promise<Namespace | null> {
    return (await this.lookUp(name, null)).namespace;
  }

  /** All that a request needs to be judged, in one statement. The key may be any namespace's. */
  async lookUp(
    name: string | null,
    keyDigest: string | null,
  ): Promise<{ namespace: Namespace | null; apiKey: StoredKey | null }> {
    return this.namespaces.find('name', name, keyDigest);
  }

  async settingsOf(id: NamespaceId): Promise<NamespaceSettings> {
    const { namespace } = await this.namespaces.find('id', id, null);
    if (!namespace) throw new NoSuchNamespaceError(`There is no namespace ${id}.`);
    return namespace.settings;
  }

  /** After an erasure, so that this process no longer holds the key. */
  forgetProfile(id: ProfileId): void {
    this.profiles.delete(id);
  }

  forgetNamespace(name: string): void {
    this.namespaces.forget(name);
  }

  async profileNamed(namespace: Namespace, name: string): Promise<ProfileRef | null> {
    const values = [namespace.id, namespace.key.hash('profile', name)];
    const [row] = await this.rowsWhere('namespace_id = $1 and name_hash = $2', values);
    if (!row) return null;
    const profile = this.refOf(row);
    if (row.sealed_name === null) await this.keepName(profile, name);
    return profile;
  }

  /** One that was made before names were kept has none, until it is next reached by it. */
  async namesOf(ids: readonly ProfileId[]): Promise<Map<ProfileId, string>> {
    const rows = await this.rowsWhere('id = any($1)', [ids]);
    return new Map(
      rows.flatMap((row) => {
        const name =
          row.sealed_name && this.refOf(row).key.open(row.sealed_name, placeOfName(row.id));
        return name ? [[row.id, name.toString()]] : [];
      }),
    );
  }

  async createProfile(namespace: Namespace, name: string): Promise<ProfileRef> {
    const id = randomUUID();
    const { maxProfiles } = namespace.settings.limits;
    const values = [namespace.id, namespace.key.hash('profile', name)];
    const wrapped = this.master.wrapNew(id);
    const sealedName = this.master.unwrap(wrapped, id).seal(Buffer.from(name), placeOfName(id));
    const insert = (sql: Sql): Promise<void> =>
      sql.run(
        `insert into profiles (id, namespace_id, name_hash, wrapped_key, sealed_name)
         select $3, id, $2, $4, $5 from namespaces where id = $1 for key share
         on conflict (namespace_id, name_hash) do nothing`,
        [...values, id, wrapped, sealedName],
      );
    if (maxProfiles === null) await this.database.shared(insert);
    else
      await this.database.atomically(async (sql) => {
        await checkRoom(sql, values, maxProfiles);
        await insert(sql);
      });
    const profile = await this.profileNamed(namespace, name);
    if (!profile) throw new NoSuchProfileError('A profile was erased as it was made.');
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

  /** A read does not wait for a writer's lock: a later request will do. */
  private async keepName({ id, key }: ProfileRef, name: string): Promise<void> {
    await this.database.shared((sql) =>
      sql.run(
        `update profiles set sealed_name = $2
         where id = (select id from profiles where id = $1 for no key update skip locked)`,
        [id, key.seal(Buffer.from(name), placeOfName(id))],
      ),
    );
  }

  private async profilesWhere(condition: string, values: unknown[]): Promise<ProfileRef[]> {
    return (await this.rowsWhere(condition, values)).map((row) => this.refOf(row));
  }

  private async rowsWhere(
    condition: string,
    values: unknown[],
  ): Promise<z.infer<typeof ProfileRow>[]> {
    return this.database.shared((sql) =>
      sql.rows(
        ProfileRow,
        `select id, namespace_id, wrapped_key, sealed_name from profiles where ${condition}`,
        values,
      ),
    );
  }

  private refOf({
    id,
    namespace_id: namespaceId,
    wrapped_key: wrapped,
  }: z.infer<typeof ProfileRow>): ProfileRef {
    const known = this.profiles.get(id);
    if (known) return known;
    const profile = { id, namespaceId, key: this.master.unwrap(wrapped, id) };
    this.profiles.set(id, profile);
    return profile;
  }
}

/** Under the namespace's lock, so that replicas cannot each take its last place. */
async function checkRoom(sql: Sql, [id, nameHash]: string[], maxProfiles: number): Promise<void> {
  await sql.run('select from namespaces where id = $1 for no key update', [id]);
  const { hasRoom } = await sql.one(
    z.object({ hasRoom: z.boolean() }),
    `select count(*) < $3 or count(*) filter (where name_hash = $2) > 0 as "hasRoom"
     from profiles where namespace_id = $1`,
    [id, nameHash, maxProfiles],
  );
  if (!hasRoom) throw new TooManyProfilesError(`Namespace ${id} has its ${maxProfiles} profiles.`);
}
