import { EventEmitter } from 'node:events';
import { z } from 'zod';
import type { ProfileId, RecordedEvent } from '#contracts';
import type { Log, Namespace, ProfileRef } from '#log';
import { ProfileHandle } from './profile-handle.js';

const Backlog = z.object({
  pendingIngestions: z.number(),
  oldestPendingSeconds: z.number(),
  failedWork: z.number(),
});
export type Backlog = z.infer<typeof Backlog>;

/** Opens handles, and answers the few questions that span profiles, in numbers alone. */
export class Store {
  /** What this process has committed: a hint to look sooner, never the way that news travels. */
  readonly commits = new EventEmitter<{ commit: [readonly RecordedEvent[]] }>();

  constructor(private readonly log: Log) {}

  async namespace(name: string): Promise<Namespace | null> {
    return this.log.directory.namespace(name);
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
           (select count(*)::integer from work where not open and error_ids <> '{}') as "failedWork"
         from ingestions where not ended`,
        [now],
      ),
    );
  }

  /** Makes the embedder due for every profile that has a document without `model`'s vectors. */
  async wakeUnembedded(model: string): Promise<void> {
    const lacking = (side: '<' | '>'): string =>
      `exists (select from documents where profile_id = cursors.profile_id and model ${side} $1)`;
    await this.log.database.shared((sql) =>
      sql.run(
        `update cursors set due_at = now() where stage = 'embedder' and (${lacking('<')} or ${lacking('>')})`,
        [model],
      ),
    );
  }

  private handleOf(profile: ProfileRef, database = this.log.database): ProfileHandle {
    return new ProfileHandle(database, profile, (events) => this.commits.emit('commit', events));
  }
}
