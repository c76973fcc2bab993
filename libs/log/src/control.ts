import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import {
  ContentId,
  ControlEvent,
  EVENT_SCHEMA_VERSION,
  type NamespaceSettings,
  type Patch,
  patched,
} from '#contracts';
import type { Database } from './database/database.js';
import type { Sql } from './database/sql.js';
import { type Directory, NoSuchNamespaceError } from './directory.js';
import { KnownSettings, type Namespace } from './namespaces.js';
import { EventRow, FutureEventError } from './stream.js';
import { Vault } from './vault.js';

const ControlHead = z.object({ version: z.number(), settings_id: ContentId.nullable() });

/** The only way to a namespace's keys and settings. Row-level security confines it to them. */
export class Control {
  constructor(
    private readonly database: Database,
    private readonly namespace: Pick<Namespace, 'id' | 'key'>,
  ) {}

  async read<Result>(work: (view: ControlView) => Promise<Result>): Promise<Result> {
    return this.database.confined(this.namespace.id, 'read', (sql) =>
      work({ sql, vault: new Vault(sql, this.namespace) }),
    );
  }

  /** Writers take turns with each other, and with the namespace's erasure. */
  async write<Result>(work: (transaction: ControlTransaction) => Promise<Result>): Promise<Result> {
    const { id } = this.namespace;
    return this.database.confined(id, 'write', async (sql) => {
      const head = await sql.first(
        ControlHead,
        'select version, settings_id from namespaces for no key update',
      );
      if (!head) throw new NoSuchNamespaceError(`Namespace ${id} has been erased.`);
      return work(new ControlTransaction(sql, new Vault(sql, this.namespace), head));
    });
  }

  /** Makes the table of keys, and the pointer to the settings, again from the stream. */
  async rebuild(): Promise<void> {
    await this.write(async ({ sql }) => {
      await sql.run('delete from api_keys; update namespaces set settings_id = null');
      for (const row of await sql.rows(EventRow, 'select * from events order by version')) {
        const { data: event } = ControlEvent.safeParse(row);
        if (!event || row.schema_version > EVENT_SCHEMA_VERSION)
          throw new FutureEventError(`Event ${row.version} is from a later release of Annals.`);
        await project(sql, event, row.version, row.recorded_at.getTime());
      }
    });
  }
}

export async function rebuildControls({
  database,
  directory,
}: {
  database: Database;
  directory: Directory;
}): Promise<void> {
  const names = await database.shared((sql) =>
    sql.rows(z.object({ name: z.string() }), 'select name from namespaces'),
  );
  for (const { name } of names) {
    const namespace = await directory.namespace(name);
    try {
      if (namespace) await new Control(database, namespace).rebuild();
    } catch (error) {
      if (!(error instanceof NoSuchNamespaceError)) throw error;
    }
  }
}

export interface ControlView {
  readonly sql: Sql;
  readonly vault: Vault;
}

export class ControlTransaction implements ControlView {
  constructor(
    readonly sql: Sql,
    readonly vault: Vault,
    private readonly head: z.infer<typeof ControlHead>,
  ) {}

  /** Only what was given is stored, so that the rest follows the release's defaults. */
  async changeSettings(patch: Patch): Promise<NamespaceSettings> {
    const { settings_id: id } = this.head;
    await this.vault.load([id]);
    const given = patched(id === null ? {} : this.vault.read(z.looseObject({}), id), patch);
    const settings = KnownSettings.parse(given);
    const contentId = this.keep(given);
    await this.append({ type: 'settings.changed', data: { contentId } });
    this.head.settings_id = contentId;
    return settings;
  }

  /** Puts text in the vault, for the next event to name. */
  keep(content: object): ContentId {
    const id = ContentId.parse(randomUUID());
    this.vault.put(id, content, []);
    return id;
  }

  async append(event: ControlEvent): Promise<void> {
    const [version, now] = [++this.head.version, new Date()];
    await this.vault.flush();
    await this.sql.insert('events', [
      {
        ...event,
        version,
        id: randomUUID(),
        schema_version: EVENT_SCHEMA_VERSION,
        recorded_at: now,
      },
    ]);
    await project(this.sql, event, version, now.getTime());
  }
}

async function project(sql: Sql, event: ControlEvent, version: number, at: number): Promise<void> {
  await sql.run('update namespaces set version = $1, settings_id = coalesce($2, settings_id)', [
    version,
    event.type === 'settings.changed' ? event.data.contentId : null,
  ]);
  if (event.type === 'key.revoked')
    await sql.run('update api_keys set revoked_at = $2 where id = $1', [event.data.keyId, at]);
  if (event.type === 'key.created') {
    const { keyId, labelId, expiresAt, ...key } = event.data;
    await sql.insert('api_keys', [
      { ...key, id: keyId, version, label_id: labelId, created_at: at, expires_at: expiresAt },
    ]);
  }
}
