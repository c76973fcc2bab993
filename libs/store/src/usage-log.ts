import type { ProfileId } from '#contracts';
import type { Database, Log } from '#log';

/** Past this, with the database away, the oldest records are let go: they are usage, not truth. */
const MAX_UNWRITTEN: number = 10_000;

export interface UsageRecord {
  readonly id: string;
  readonly profileId: ProfileId;
  /** Only recalls go on to the analytics topic. */
  readonly kind: 'recall' | 'write';
  readonly recordedAt: number;
  /** A keyed hash of the session's name, if one was given. */
  readonly episodeId?: string | null;
  /** Ids, kinds and numbers only. */
  readonly data: object;
}

/** Collects records off the request path, for `flush` to write in one statement. */
export class UsageLog {
  private static readonly shared = new WeakMap<Log, UsageLog>();
  private unwritten: UsageRecord[] = [];

  constructor(private readonly database: Database) {}

  /** One for the process, so that feedback need not wait for a retriever that lives beside it. */
  static of(log: Log): UsageLog {
    const usage = UsageLog.shared.get(log) ?? new UsageLog(log.database.inBackground());
    UsageLog.shared.set(log, usage);
    return usage;
  }

  unwrittenWhere(matches: (record: UsageRecord) => boolean): UsageRecord[] {
    return this.unwritten.filter(matches);
  }

  record(record: UsageRecord): void {
    if (this.unwritten.push(record) > MAX_UNWRITTEN) this.unwritten.shift();
  }

  async flush(database = this.database): Promise<void> {
    const batch = new Set(this.unwritten);
    if (batch.size === 0) return;
    const rows = [...batch].map(({ profileId, recordedAt, episodeId = null, ...record }) => ({
      ...record,
      episode_id: episodeId,
      published: record.kind !== 'recall',
      profile_id: profileId,
      recorded_at: new Date(recordedAt),
    }));
    await database.shared((sql) =>
      sql.insert(
        'usage',
        rows,
        'where profile_id in (select id from profiles) on conflict do nothing',
      ),
    );
    this.unwritten = this.unwritten.filter((record) => !batch.has(record));
  }

  async dropBefore(time: number): Promise<void> {
    await this.database.shared((sql) =>
      sql.run('delete from usage where recorded_at < $1', [new Date(time)]),
    );
  }
}
