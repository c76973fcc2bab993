import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import {
  ContentErased,
  type RecordedEvent,
  ErasedCounts,
  ErasureId,
  ErasureScope,
  type LedgerEntry,
  NamespaceId,
  ProfileId,
} from '#contracts';
import { DEFAULT_NAMESPACE, type Log, type Namespace, type Sql } from '#log';
import { deleteNamespace, deleteStream } from './delete-rows.js';

const Erasure = z.object({
  id: ErasureId,
  namespaceId: NamespaceId,
  /** Null once the namespace has been erased. */
  namespace: z.string().nullable(),
  profileId: ProfileId.nullable(),
  scope: ErasureScope,
  erasedAt: z.date(),
  counts: ErasedCounts,
  nameHash: z.string().nullable(),
  inLedger: z.boolean(),
  outOfIndex: z.boolean(),
});
export type Erasure = z.infer<typeof Erasure>;

export type Duty = 'in_ledger' | 'out_of_index';

const NOTHING: ErasedCounts = { profiles: 0, sessions: 0, messages: 0, memories: 0 };
const Id = z.object({ id: ProfileId });

/** The record of every erasure, and the erasures that reach past one profile's content. */
export class Erasures {
  constructor(private readonly log: Log) {}

  async find(id: ErasureId): Promise<Erasure | null> {
    return (await this.select('erasures.id = $1', [id]))[0] ?? null;
  }

  /** The oldest of those that the ledger, or the search index, has yet to hear of. */
  async owing(duty: Duty, limit: number): Promise<Erasure[]> {
    return this.select(
      `not (in_ledger and out_of_index) and not ${duty} order by erased_at limit $1`,
      [limit],
    );
  }

  async settle(duty: Duty, { id }: Erasure): Promise<void> {
    await this.log.database.shared((sql) =>
      sql.run(`update erasures set ${duty} = true where id = $1`, [id]),
    );
  }

  /** When a profile of this name, or its namespace, was last erased. */
  async lastErasedAt(
    namespace: Namespace,
    names: { namespace: string; profile: string },
  ): Promise<number | null> {
    const hashes = [
      namespace.key.hash('profile', names.profile),
      await this.hashOfNamespace(names.namespace),
    ];
    const [last] = await this.select('name_hash = any($1) order by erased_at desc limit 1', [
      hashes,
    ]);
    return last?.erasedAt.getTime() ?? null;
  }

  /** Its key and every row of it go. Null if there is no such profile. */
  async eraseProfile(profileId: ProfileId): Promise<ErasureId | null> {
    const id = await this.log.database.atomically(async (sql) => {
      const profile = await sql.first(
        z.object({ namespace_id: NamespaceId, name_hash: z.string() }),
        'select namespace_id, name_hash from profiles where id = $1 for update',
        [profileId],
      );
      if (!profile) return null;
      const counts = await sql.one(
        ErasedCounts,
        `select 1 as profiles, count(*)::integer as sessions, coalesce(sum(length - erased), 0)::integer as messages,
           (select count(*)::integer from memories where profile_id = $1) as memories
         from sessions where profile_id = $1`,
        [profileId],
      );
      await deleteStream(sql, profileId);
      await sql.run('delete from profiles where id = $1', [profileId]);
      return record(sql, { ...profile, profile_id: profileId, scope: 'profile', counts });
    });
    this.log.directory.forgetProfile(profileId);
    return id;
  }

  /** That there was nothing to erase. With a `nameHash`, records on their way are still dropped. */
  async recordNothing(
    namespaceId: NamespaceId,
    scope: ErasureScope,
    nameHash: string | null,
  ): Promise<ErasureId> {
    return this.log.database.shared((sql) =>
      record(sql, { namespace_id: namespaceId, name_hash: nameHash, scope, counts: NOTHING }),
    );
  }

  /** The events of an erasure of part of a profile, while that profile lasts. */
  async eventsOf({ id, profileId }: Erasure): Promise<RecordedEvent<'content.erased'>['data'][]> {
    const rows = await this.log.database.shared((sql) =>
      sql.rows(
        ContentErased.pick({ data: true }),
        `select data from events where stream_id = $1 and type = 'content.erased' and data->>'erasureId' = $2
         order by version`,
        [profileId, id],
      ),
    );
    return rows.map(({ data }) => data);
  }

  /** Each profile, and then its keys, settings and audit trail. `default` is emptied and stays. */
  async eraseNamespace(
    id: NamespaceId,
    name: string,
    beforeItGoes?: () => Promise<void>,
  ): Promise<ErasureId> {
    const counts = { ...NOTHING };
    const nameHash = await this.hashOfNamespace(name);
    for (;;) {
      const profiles = await this.log.database.shared((sql) =>
        sql.rows(Id, 'select id from profiles where namespace_id = $1 limit 100', [id]),
      );
      for (const profile of profiles) {
        const erasureId = await this.eraseProfile(profile.id);
        const erased = (erasureId && (await this.find(erasureId)))?.counts ?? NOTHING;
        for (const kind of ErasedCounts.keyof().options) counts[kind] += erased[kind];
      }
      if (profiles.length > 0) continue;
      await beforeItGoes?.();
      const erasureId = await this.log.database.atomically(async (sql) => {
        // Making a profile waits on this lock, so none can slip in from here on.
        await sql.run('select from namespaces where id = $1 for update', [id]);
        if (await sql.first(Id, 'select id from profiles where namespace_id = $1 limit 1', [id]))
          return null;
        if (name !== DEFAULT_NAMESPACE) await deleteNamespace(sql, id);
        return record(sql, { namespace_id: id, name_hash: nameHash, scope: 'namespace', counts });
      });
      this.log.directory.forgetNamespace(name);
      if (erasureId) return erasureId;
    }
  }

  /** Files an erasure from the ledger under its own id and time, in place of its doing again. */
  async adopt(entry: LedgerEntry, redone: ErasureId | null): Promise<void> {
    const { id, scope, namespaceId, profileId, nameHash, erasedAt } = entry;
    const counts = (redone && (await this.find(redone)))?.counts ?? NOTHING;
    await this.log.database.atomically(async (sql) => {
      await sql.run('delete from erasures where id = $1', [redone]);
      await record(sql, {
        id,
        scope,
        counts,
        namespace_id: namespaceId,
        profile_id: profileId,
        name_hash: nameHash,
        erased_at: erasedAt,
        in_ledger: true,
      });
    });
  }

  /** By a key that outlives it. */
  private async hashOfNamespace(name: string): Promise<string> {
    const lasting = await this.log.directory.namespace(DEFAULT_NAMESPACE);
    if (!lasting) throw new Error('The default namespace is missing.');
    return lasting.key.hash('namespace', name);
  }

  private async select(condition: string, values: unknown[]): Promise<Erasure[]> {
    return this.log.database.shared((sql) =>
      sql.rows(
        Erasure,
        `select erasures.id, namespace_id as "namespaceId", name as namespace, profile_id as "profileId", scope,
           erased_at as "erasedAt", counts, name_hash as "nameHash", in_ledger as "inLedger", out_of_index as "outOfIndex"
         from erasures left join namespaces on namespaces.id = namespace_id where ${condition}`,
        values,
      ),
    );
  }
}

async function record(sql: Sql, row: object): Promise<ErasureId> {
  const id = ErasureId.parse(randomUUID());
  await sql.insert('erasures', [{ id, erased_at: new Date(), ...row }]);
  return id;
}
