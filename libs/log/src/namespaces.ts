import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { ContentId, KeyId, KeyScope, NamespaceId, NamespaceSettings } from '#contracts';
import type { Database } from './database/database.js';
import { BigNumber, type Sql } from './database/sql.js';
import { type Key, UnreadableError } from './keys/key.js';
import { Vault } from './vault.js';

/** An erasure in another process is not announced, so an unwrapped key is let go after a minute. */
export const KEY_CACHE = { max: 10_000, ttl: 60_000, ttlAutopurge: true } as const;

export interface Namespace {
  readonly id: NamespaceId;
  readonly key: Key;
  /** As they were when it was looked up. */
  readonly settings: NamespaceSettings;
}

export const StoredKey = z.object({
  id: KeyId,
  namespace_id: NamespaceId,
  version: z.number(),
  scopes: z.array(KeyScope),
  profiles: z.array(z.string()).nullable(),
  label_id: ContentId.nullable(),
  created_at: BigNumber,
  expires_at: BigNumber.nullable(),
  revoked_at: BigNumber.nullable(),
});
export type StoredKey = z.infer<typeof StoredKey>;

/** In a rolling upgrade, a later release may have stored a setting that this one has no use for. */
export const KnownSettings = z.object(NamespaceSettings.shape);

const NamespaceRow = z.object({
  id: NamespaceId,
  name: z.string(),
  wrapped_key: z.instanceof(Buffer),
  settings_id: ContentId.nullable(),
  ciphertext: z.instanceof(Buffer).nullable(),
});
type NamespaceRow = z.infer<typeof NamespaceRow>;

const Found = z.intersection(
  z.object({ api_key: StoredKey.nullable() }),
  z.union([NamespaceRow, z.object({ id: z.null() })]),
);

/** Every look-up asks the database, so a change binds all processes at once. Only decryption is saved. */
export class Namespaces {
  private readonly opened = new LRUCache<string, { from: string; namespace: Namespace }>(KEY_CACHE);

  constructor(
    private readonly database: Database,
    private readonly master: Key,
  ) {}

  async find(
    by: 'id' | 'name',
    value: string | null,
    keyDigest: string | null,
  ): Promise<{ namespace: Namespace | null; apiKey: StoredKey | null }> {
    return this.database.shared(async (sql) => {
      const row = await sql.one(
        Found,
        `select namespaces.id, name, wrapped_key, settings_id, ciphertext,
           (select to_json(api_keys) from api_keys where digest = $2) as api_key
         from (select) as always left join namespaces on namespaces.${by} = $1
         left join vault on profile_id = namespaces.id and vault.id = settings_id`,
        [value, keyDigest],
      );
      return { namespace: row.id === null ? null : this.open(sql, row), apiKey: row.api_key };
    });
  }

  forget(name: string): void {
    this.opened.delete(name);
  }

  private open(sql: Sql, row: NamespaceRow): Namespace {
    const from = `${row.id} ${row.settings_id ?? ''}`;
    const known = this.opened.get(row.name);
    if (known?.from === from) return known.namespace;
    const owner = { id: row.id, key: this.master.unwrap(row.wrapped_key, row.id) };
    const namespace = { ...owner, settings: settingsIn(row, new Vault(sql, owner)) };
    this.opened.set(row.name, { from, namespace });
    return namespace;
  }
}

function settingsIn(
  { settings_id: id, ciphertext }: NamespaceRow,
  vault: Vault,
): NamespaceSettings {
  if (id === null) return KnownSettings.parse({});
  // The defaults are no stand-in: they may be laxer than what was lost.
  if (ciphertext === null)
    throw new UnreadableError(`The settings in vault row ${id} are missing.`);
  return vault.open(KnownSettings, { id, ciphertext });
}
