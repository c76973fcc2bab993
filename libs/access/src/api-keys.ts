import { randomBytes, randomUUID } from 'node:crypto';
import { z } from 'zod';
import {
  type ApiKey,
  type IdPageQuery,
  KeyId,
  type KeyRequest,
  type NewKey,
  NoteContent,
  type Page,
  ProfileId,
} from '#contracts';
import { formatInstant } from '#domain';
import { digestOf, Refusal } from '#http';
import { Control, type ControlView, type Database, type Namespace, StoredKey } from '#log';
import type { Caller } from './caller.js';

/** So that a secret scanner can know one, and a token of another kind costs no look-up. */
export const KEY_PREFIX: string = 'annals_';

type Labelled = StoredKey & { readonly label: string | null };

/** One namespace's keys. Only their digests are kept. */
export class ApiKeys {
  private readonly control: Control;

  constructor(
    private readonly database: Database,
    private readonly namespace: Namespace,
  ) {
    this.control = new Control(database, namespace);
  }

  /** A maker has every scope and profile of the namespace, so only time could make this one wider. */
  async create(request: KeyRequest, maker: Caller): Promise<NewKey> {
    const { label, profiles } = request;
    const key = KEY_PREFIX + randomBytes(32).toString('base64url');
    const data = {
      keyId: KeyId.parse(randomUUID()),
      digest: digestOf(key).toString('hex'),
      scopes: [...new Set(request.scopes)],
      profiles: profiles
        ? [...new Set(profiles)].map((name) => this.namespace.key.hash('profile', name))
        : null,
      expiresAt: expiryOf(request, maker),
    };
    const stored = await this.control.write(async (transaction) => {
      const labelId = label === undefined ? null : transaction.keep({ text: label });
      await transaction.append({ type: 'key.created', data: { ...data, labelId } });
      return one(transaction, data.keyId);
    });
    return { ...describe(stored, await this.profileIdsOf([stored])), key };
  }

  /** Oldest first, the revoked too: the audit trail goes on naming them. */
  async list({ limit, cursor }: IdPageQuery): Promise<Page<ApiKey>> {
    const keys = await this.control.read((view) =>
      select(
        view,
        '$1::uuid is null or version > (select version from api_keys where id = $1) order by version limit $2',
        [cursor, limit + 1],
      ),
    );
    const ids = await this.profileIdsOf(keys);
    const items = keys.slice(0, limit).map((key) => describe(key, ids));
    return { items, nextCursor: keys.length > limit ? (items.at(-1)?.id ?? null) : null };
  }

  async revoke(id: string): Promise<ApiKey> {
    const stored = await this.control.write(async (transaction) => {
      const key = await one(transaction, KeyId.safeParse(id).data);
      if (key.revoked_at !== null) return key;
      await transaction.append({ type: 'key.revoked', data: { keyId: key.id } });
      if (key.label_id !== null) await transaction.vault.delete([key.label_id]);
      return one(transaction, key.id);
    });
    return describe(stored, await this.profileIdsOf([stored]));
  }

  private async profileIdsOf(keys: readonly StoredKey[]): Promise<Map<string, ProfileId>> {
    const rows = await this.database.shared((sql) =>
      sql.rows(
        z.object({ id: ProfileId, name_hash: z.string() }),
        'select id, name_hash from profiles where namespace_id = $1 and name_hash = any($2)',
        [this.namespace.id, keys.flatMap(({ profiles }) => profiles ?? [])],
      ),
    );
    return new Map(rows.map(({ id, name_hash: hash }) => [hash, id]));
  }
}

function expiryOf({ expiresAt }: KeyRequest, { expiresAt: latest = null }: Caller): number | null {
  if (expiresAt === undefined) return latest;
  const [field, time] = ['expiresAt', Date.parse(expiresAt)];
  if (time <= Date.now()) throw Refusal.ofFields(400, { field, message: 'must be in the future' });
  if (latest === null || time <= latest) return time;
  const message = `must not be after ${formatInstant(latest)}, when the key that asks expires`;
  throw Refusal.ofFields(403, { field, message });
}

async function one(view: ControlView, id: KeyId | undefined): Promise<Labelled> {
  const [key] = await select(view, 'id = $1', [id]);
  if (!key) throw new Refusal(404, 'This namespace has no such key. Give its id, as listed.');
  return key;
}

async function select(
  { sql, vault }: ControlView,
  condition: string,
  values: unknown[],
): Promise<Labelled[]> {
  const keys = await sql.rows(StoredKey, `select * from api_keys where ${condition}`, values);
  const labelIds = keys.map((key) => (key.revoked_at === null ? key.label_id : null));
  await vault.load(labelIds);
  return keys.map((key, index) => {
    const id = labelIds[index];
    return { ...key, label: id ? vault.read(NoteContent, id).text : null };
  });
}

function describe(key: Labelled, profileIds: ReadonlyMap<string, ProfileId>): ApiKey {
  return {
    id: key.id,
    label: key.label,
    scopes: key.scopes,
    profiles: key.profiles?.map((hash) => profileIds.get(hash) ?? null) ?? null,
    createdAt: formatInstant(key.created_at),
    expiresAt: key.expires_at === null ? null : formatInstant(key.expires_at),
    revokedAt: key.revoked_at === null ? null : formatInstant(key.revoked_at),
  };
}
