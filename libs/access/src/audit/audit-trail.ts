import {
  Inject,
  Injectable,
  type OnApplicationBootstrap,
  type OnApplicationShutdown,
} from '@nestjs/common';
import { type Database, DEFAULT_NAMESPACE, type Key, type Log } from '#log';
import { LOG, LOGGER, Loop } from '#runtime';
import type { Logger } from '#telemetry';
import type { GuardedRequest } from '../guarded-request.js';
import { deploymentEntry, type Entry, isDeploymentWide, namespaceEntries } from './entries.js';

const FLUSH_MS: number = 1000;
const BATCH: number = 1000;
/** Reached only while the database takes no writes. */
const MAX_UNWRITTEN: number = 100_000;

/** Who read, changed and erased what. It holds ids and keyed hashes, and no text of a caller's. */
@Injectable()
export class AuditTrail implements OnApplicationBootstrap, OnApplicationShutdown {
  /** By all but id and time, so that a poll or a flood of refusals is one row a second. */
  private readonly unwritten = new Map<string, Entry>();
  private readonly loop: Loop;
  private flushing: Promise<void> = Promise.resolve();
  private dropped = 0;
  private lastingKey: Key | null = null;

  constructor(
    @Inject(LOG) private readonly log: Log,
    @Inject(LOGGER) private readonly logger: Logger,
  ) {
    this.loop = new Loop('audit', FLUSH_MS, logger, () => this.flush());
  }

  /** Before a grave request is carried out, so that not even a crash leaves its effect unrecorded. */
  async announce(guarded: GuardedRequest): Promise<void> {
    const { namespace, asked, profiles } = guarded;
    const name = asked.names.profile;
    // Afterwards there may be no profile to ask for its id.
    if (namespace && name !== undefined)
      profiles.set(name, (await this.log.directory.profileNamed(namespace, name))?.id ?? null);
    await write(this.log.database, this.entriesOf(guarded, null));
    guarded.isAnnounced = true;
  }

  /** As its reply leaves. Only a request that was announced waits for the disk. */
  async record(guarded: GuardedRequest, status: number): Promise<void> {
    const entries = this.entriesOf(guarded, status);
    if (!guarded.isAnnounced) {
      for (const entry of entries) this.keep(JSON.stringify({ ...entry, id: 0, at: 0 }), entry);
      return;
    }
    await write(this.log.database, entries).catch((error: unknown) => {
      this.logger.warn({ error }, "An audit record's outcome will be written later");
      for (const entry of entries) this.keep(entry.id, entry);
    });
  }

  /** Writes all that this process has recorded so far. */
  async flush(): Promise<void> {
    const next = (): Promise<void> => this.writeUnwritten();
    await (this.flushing = this.flushing.then(next, next));
  }

  async onApplicationBootstrap(): Promise<void> {
    this.lastingKey = (await this.log.directory.namespace(DEFAULT_NAMESPACE))?.key ?? null;
    this.loop.start();
  }

  async onApplicationShutdown(): Promise<void> {
    await this.loop.stop();
    await this.flush().catch((error: unknown) => {
      this.logger.error({ error, records: this.unwritten.size }, 'Audit records were lost');
    });
  }

  private entriesOf(guarded: GuardedRequest, status: number | null): Entry[] {
    const entries = namespaceEntries(guarded, status);
    if (isDeploymentWide(guarded)) entries.push(deploymentEntry(guarded, status, this.lastingKey));
    return entries;
  }

  private keep(likeness: string, entry: Entry): void {
    const alike = this.unwritten.get(likeness);
    if (alike) alike.count += entry.count;
    else if (this.unwritten.size < MAX_UNWRITTEN) this.unwritten.set(likeness, entry);
    else this.dropped += entry.count;
  }

  private async writeUnwritten(): Promise<void> {
    if (this.dropped > 0) this.logger.error({ records: this.dropped }, 'Audit records were lost');
    this.dropped = 0;
    const entries = [...this.unwritten.values()];
    this.unwritten.clear();
    try {
      while (entries.length > 0) {
        await write(this.log.database.inBackground(), entries.slice(0, BATCH));
        entries.splice(0, BATCH);
      }
    } finally {
      // Under its own id, since a write that seemed to fail may have been committed.
      for (const entry of entries) this.keep(entry.id, entry);
    }
  }
}

/** The lock keeps a record from landing in a trail just after its namespace's erasure has emptied it. */
async function write(database: Database, entries: readonly Entry[]): Promise<void> {
  await database.shared((sql) =>
    sql.run(
      `with entry as (
         select * from json_to_recordset($1) as entry (
           id uuid, namespace_id uuid, at bigint, actor text, key_id uuid, subject_hash uuid, action text, method text,
           route text, profile_id uuid, name_hash uuid, target_id uuid, result_id uuid, status smallint, count integer)
       ), living as (select id from namespaces where id in (select namespace_id from entry) for key share)
       insert into audit
       select id, namespace_id, at, actor, key_id, subject_hash, action, method, route,
         coalesce(profile_id, (select id from profiles where namespace_id = entry.namespace_id and name_hash = entry.name_hash)),
         target_id, result_id, status, count
       from entry where namespace_id is null or namespace_id in (select id from living)
       on conflict (id) do update set status = excluded.status, result_id = excluded.result_id,
         target_id = excluded.target_id, profile_id = coalesce(audit.profile_id, excluded.profile_id)`,
      [JSON.stringify(entries)],
    ),
  );
}
