import { EventEmitter } from 'node:events';
import { z } from 'zod';
import {
  IngestionId,
  NamespaceId,
  type NamespaceSettings,
  ProfileId,
  type RecordedEvent,
} from '#contracts';
import { BigNumber, type Log, type Namespace, Notice, type ProfileRef } from '#log';
import { setAlarms } from './lifecycle/alarms.js';
import { ProfileHandle } from './profile-handle.js';

const FAILED: string = "not open and error_ids <> '{}'";
/** Keeps a subquery from becoming a join, for which the planner misjudges the number of profiles. */
const EACH_ALONE: string = 'offset 0';

const Backlog = z.object({
  pendingIngestions: z.number(),
  oldestPendingSeconds: z.number(),
  failedWork: z.number(),
});
export type Backlog = z.infer<typeof Backlog>;

const ParkedRow = z.object({
  id: IngestionId,
  namespace: z.string(),
  profileId: ProfileId,
  acceptedAt: BigNumber,
});

/** Opens handles, and answers the few questions that span profiles, in ids and numbers alone. */
export class Store {
  /** What this process has committed: a hint to look sooner, never the way that news travels. */
  readonly commits = new EventEmitter<{ commit: [readonly RecordedEvent[]]; erasure: [] }>();

  constructor(private readonly log: Log) {}

  async namespace(name: string): Promise<Namespace | null> {
    return this.log.directory.namespace(name);
  }

  async settingsOf(id: NamespaceId): Promise<NamespaceSettings> {
    return this.log.directory.settingsOf(id);
  }

  async find(namespace: Namespace, name: string): Promise<ProfileHandle | null> {
    const profile = await this.log.directory.profileNamed(namespace, name);
    return profile && this.handleOf(profile);
  }

  async findOrCreate(namespace: Namespace, name: string): Promise<ProfileHandle> {
    return (
      (await this.find(namespace, name)) ??
      this.handleOf(await this.log.directory.createProfile(namespace, name))
    );
  }

  /** For a stage. */
  async open(id: ProfileId): Promise<ProfileHandle> {
    return this.handleOf(await this.log.directory.profile(id), this.log.database.inBackground());
  }

  async *everyProfile(): AsyncGenerator<ProfileHandle> {
    for await (const profile of this.log.directory.everyProfile()) yield this.handleOf(profile);
  }

  async backlog(now: number): Promise<Backlog> {
    return this.log.database.shared((sql) =>
      sql.one(
        Backlog,
        `select count(*)::integer as "pendingIngestions",
           greatest($1 - min(recorded_at), 0)::float8 / 1000 as "oldestPendingSeconds",
           (select count(*)::integer from work where ${FAILED}) as "failedWork"
         from ingestions where not ended`,
        [now],
      ),
    );
  }

  async hasMorePendingThan(count: number): Promise<boolean> {
    const beyond = await this.log.database.shared((sql) =>
      sql.first(z.object({}), 'select from ingestions where not ended offset $1 limit 1', [count]),
    );
    return beyond !== null;
  }

  /** The heads of the profiles with an ingestion that was accepted before `time` and has not ended. */
  async pendingSince(time: number): Promise<Notice[]> {
    return this.log.database.shared((sql) =>
      sql.rows(
        Notice,
        `select namespace_id as "namespaceId", id as "profileId", version from profiles
         where id in (select profile_id from ingestions where not ended and recorded_at < $1)`,
        [time],
      ),
    );
  }

  /** The profiles of a namespace with a message that is older than `time`. */
  async holdingOlderThan(namespaceId: NamespaceId, time: number): Promise<ProfileId[]> {
    const rows = await this.log.database.shared((sql) =>
      sql.rows(
        z.object({ id: ProfileId }),
        `select id from profiles where namespace_id = $1 and exists (
           select from messages where profile_id = profiles.id and least(said_at, recorded_at) < $2 ${EACH_ALONE})`,
        [namespaceId, time],
      ),
    );
    return rows.map(({ id }) => id);
  }

  async profileIdsOf(namespaceId: NamespaceId): Promise<ProfileId[]> {
    const rows = await this.log.database.shared((sql) =>
      sql.rows(z.object({ id: ProfileId }), 'select id from profiles where namespace_id = $1', [
        namespaceId,
      ]),
    );
    return rows.map(({ id }) => id);
  }

  async namespaceIds(): Promise<NamespaceId[]> {
    const rows = await this.log.database.shared((sql) =>
      sql.rows(z.object({ id: NamespaceId }), 'select id from namespaces'),
    );
    return rows.map(({ id }) => id);
  }

  /** Ingestions with failed work, in the order of their profile's id and their own. */
  async parked(
    [afterProfile, afterId]: readonly string[],
    limit: number,
  ): Promise<z.infer<typeof ParkedRow>[]> {
    return this.log.database.shared((sql) =>
      sql.rows(
        ParkedRow,
        `select ingestions.id, name as namespace, profile_id as "profileId", recorded_at as "acceptedAt"
         from ingestions join profiles on profiles.id = profile_id join namespaces on namespaces.id = namespace_id
         where (profile_id, ingestions.id) in (select profile_id, ingestion_id from work where ${FAILED})
           and ($1::uuid is null or (profile_id, ingestions.id) > ($1, $2))
         order by profile_id, ingestions.id limit $3`,
        [afterProfile, afterId, limit],
      ),
    );
  }

  /** Makes the embedder due for every profile that has a document without `model`'s vectors. */
  async wakeUnembedded(model: string): Promise<void> {
    const lacking = (side: '<' | '>'): string =>
      `exists (select from documents where profile_id = cursors.profile_id and model ${side} $1 ${EACH_ALONE})`;
    await this.log.database.shared((sql) =>
      sql.run(
        `update cursors set due_at = now() where stage = 'embedder' and (${lacking('<')} or ${lacking('>')})`,
        [model],
      ),
    );
  }

  /** Has a profile consolidated within seconds, if it has anything to do and its namespace allows that unasked. */
  async askForConsolidation(id: ProfileId): Promise<void> {
    await setAlarms(this.log.database, 'id', id, 0);
  }

  private handleOf(profile: ProfileRef, database = this.log.database): ProfileHandle {
    return new ProfileHandle(database, profile, (events) => this.commits.emit('commit', events));
  }
}
