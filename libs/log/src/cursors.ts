import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { NamespaceId, ProfileId, StageName } from '#contracts';
import type { Database } from './database/database.js';
import { type Sql, WITHOUT_SYNC } from './database/sql.js';
import type { Notice } from './outbox.js';

const Lease = z.object({
  id: z.string(),
  stage: StageName,
  profileId: ProfileId,
  namespaceId: NamespaceId,
  /** Counted as the work starts, this one included, so that a crash counts. */
  attempts: z.number(),
  /** The profile's, as the lease began. An erasure starts another. */
  epoch: z.number().nullable(),
  /** The traces of the commits that made it due. */
  traces: z.array(z.string()),
  /** Whether the stage had another profile to take. */
  othersDue: z.boolean(),
});
export type Lease = z.infer<typeof Lease>;

export interface Progress {
  /** The head of the log when the stage looked at it. */
  readonly seen: number;
  /** Seconds until the stage wants another look, whatever happens. Null when it has caught up. */
  readonly againIn: number | null;
}

/** The lease passed to another worker, so whatever was done under it must not be committed. */
export class LeaseLostError extends Error {}

const MAX_TRACES: number = 16;
const HELD: string = 'profile_id = $1 and stage = $2 and lease_id = $3';
const RELEASED: string = 'lease_id = null, leased_until = null';
const FREE: string =
  'stage = $1 and due_at <= now() and (leased_until is null or leased_until < now())';
/** In the order of an index, so that a lease costs the same under any backlog. */
const firstFree = (condition: string): string =>
  `(select profile_id from cursors where ${FREE} and ${condition}
    order by namespace_id, due_at limit 1 for update skip locked)`;
const seconds = (parameter: string): string => `now() + make_interval(secs => ${parameter})`;
const keyOf = ({ profileId, stage, id }: Lease): unknown[] => [profileId, stage, id];

/** Where each stage stands in each profile's log, and who is working on it. */
export class Cursors {
  constructor(
    private readonly database: Database,
    /** With no broker, the outbox keeps a notice until a later commit, which a crash loses first. */
    private readonly hearsFromOutbox: boolean,
  ) {}

  /**
   * A notice that is old or repeated changes nothing, and a new one cuts no backoff short. One
   * from before a restore may name a version that the log has lost.
   */
  async announce(stage: StageName, notices: readonly Notice[]): Promise<void> {
    await this.run(
      `insert into cursors as cursor (profile_id, stage, namespace_id, announced, due_at, traces)
       select "profileId", $1, "namespaceId",
         least(max(version), (select version from profiles where id = "profileId")), now(),
         (array_remove(array_agg(trace order by version), null))[:${MAX_TRACES}]
       from json_to_recordset($2) as notice ("profileId" uuid, "namespaceId" uuid, version integer, trace text)
       where exists (select from profiles where id = "profileId")
         and ${this.hearsFromOutbox ? WITHOUT_SYNC : 'true'}
       group by 1, 3 order by 1
       on conflict (profile_id, stage) do update set
         announced = excluded.announced,
         traces = (cursor.traces || excluded.traces)[:${MAX_TRACES}],
         due_at = case when cursor.attempts > 0 then cursor.due_at else least(cursor.due_at, now()) end
       where excluded.announced > greatest(cursor.announced, cursor.position)`,
      [stage, JSON.stringify(notices)],
    );
  }

  /** Takes the profile that has been due longest in the namespace whose turn follows `after`. */
  async lease(
    stage: StageName,
    after: NamespaceId | null,
    forSeconds: number,
  ): Promise<Lease | null> {
    return this.database.shared((sql) =>
      sql.first(
        Lease,
        `update cursors taken set lease_id = $3, leased_until = ${seconds('$4')}, attempts = attempts + 1
         where stage = $1 and profile_id = coalesce(${firstFree('namespace_id > $2')}, ${firstFree('true')})
         returning lease_id as id, stage, profile_id as "profileId", namespace_id as "namespaceId", attempts, traces,
           (select epoch from profiles where id = profile_id),
           (select true from cursors where ${FREE} and profile_id <> taken.profile_id
            order by namespace_id, due_at limit 1) is not null as "othersDue"`,
        [stage, after, randomUUID(), forSeconds],
      ),
    );
  }

  async renew(lease: Lease, forSeconds: number): Promise<void> {
    await this.run(`update cursors set leased_until = ${seconds('$4')} where ${HELD}`, [
      ...keyOf(lease),
      forSeconds,
    ]);
  }

  /**
   * The compare-and-set that ends a step. It runs in the transaction of the step's effects. Returns
   * the seconds until the profile is due again: none, if there was news meanwhile.
   */
  async advance(sql: Sql, lease: Lease, { seen, againIn }: Progress): Promise<number | null> {
    // A stage that is not done goes on in the last of its traces.
    const firstTraceKept = lease.traces.length + (againIn === null ? 1 : 0);
    const held = await sql.first(
      z.object({ hasNews: z.boolean() }),
      `update cursors set ${RELEASED}, attempts = 0,
         position = case when $5::float8 is null then $4 else position end,
         traces = traces[$6:],
         due_at = case when announced > $4 then now() else ${seconds('$5')} end
       where ${HELD} returning announced > $4 as "hasNews"`,
      [...keyOf(lease), seen, againIn, firstTraceKept],
    );
    if (!held) throw new LeaseLostError();
    return held.hasNews ? 0 : againIn;
  }

  /** Ends a step that had no effects. */
  async pass(lease: Lease, progress: Progress): Promise<number | null> {
    return this.database.shared((sql) => this.advance(sql, lease, progress));
  }

  /** Gives the profile back for later, with `attempts` on its count. */
  async postpone(lease: Lease, bySeconds: number, attempts: number): Promise<void> {
    await this.run(
      `update cursors set ${RELEASED}, due_at = ${seconds('$4')}, attempts = $5 where ${HELD}`,
      [...keyOf(lease), bySeconds, attempts],
    );
  }

  /** For a profile that was erased as a notice for it arrived. */
  async drop(lease: Lease): Promise<void> {
    await this.run(`delete from cursors where ${HELD}`, keyOf(lease));
  }

  /** For a process that knows that it is the only one. The dead workers' attempts still count. */
  async releaseAll(): Promise<void> {
    await this.run(`update cursors set ${RELEASED} where lease_id is not null`, []);
  }

  async countDue(): Promise<Partial<Record<StageName, number>>> {
    const rows = await this.database.shared((sql) =>
      sql.rows(
        z.object({ stage: StageName, count: z.number() }),
        'select stage, count(*)::integer from cursors where due_at is not null group by stage',
      ),
    );
    return Object.fromEntries(rows.map(({ stage, count }) => [stage, count]));
  }

  private async run(text: string, parameters: unknown[]): Promise<void> {
    await this.database.shared((sql) => sql.run(text, parameters));
  }
}
