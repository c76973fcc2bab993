import type { ProfileId } from '#contracts';
import type { Database } from '#log';

/** Past this, with the database away, the oldest records are let go: they are usage, not truth. */
const MAX_UNWRITTEN: number = 10_000;

export interface UsageRecord {
  readonly id: string;
  readonly profileId: ProfileId;
  readonly kind: 'recall';
  readonly recordedAt: number;
  /** Ids, kinds and numbers only. */
  readonly data: object;
}

/** Collects records off the request path, for `flush` to write in one statement. */
export class UsageLog {
  private unwritten: UsageRecord[] = [];

  constructor(private readonly database: Database) {}

  record(record: UsageRecord): void {
    if (this.unwritten.push(record) > MAX_UNWRITTEN) this.unwritten.shift();
  }

  async flush(): Promise<void> {
    const batch = new Set(this.unwritten);
    if (batch.size === 0) return;
    const rows = [...batch].map(({ profileId, recordedAt, ...record }) => ({
      ...record,
      profile_id: profileId,
      recorded_at: new Date(recordedAt),
    }));
    await this.database.shared((sql) =>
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
