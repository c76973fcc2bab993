import { z } from 'zod';
import { type ControllerSettings, FeedbackGiven, type NamespaceId } from '#contracts';
import { Bandit } from '#domain';
import { BigNumber, type Database } from '#log';

const PAGE: number = 200;
/** A report may commit after a later one of another profile, or come from a slower clock. */
const OVERLAP_MS: number = 5000;

const News = z.object({
  count: z.number(),
  reports: z.array(z.object({ key: z.string(), at: z.number(), data: FeedbackGiven.shape.data })),
});

/** Folds a namespace's latest feedback into a table, and then whatever follows. */
export class Follower {
  readonly bandit: Bandit;
  private count = 0;
  private newest = 0;
  /** The reports within the overlap, with their times. */
  private readonly recent = new Map<string, number>();
  /** A profile that was imported beside its original brings the same episodes again. */
  private readonly learnt = new Set<string>();

  private constructor(
    private readonly database: Database,
    private readonly namespaceId: NamespaceId,
    private readonly settings: ControllerSettings,
    private readonly from: number,
  ) {
    this.bandit = new Bandit(settings);
  }

  static async start(
    database: Database,
    namespaceId: NamespaceId,
    settings: ControllerSettings,
  ): Promise<Follower> {
    const oldest = await database.shared((sql) =>
      sql.first(
        z.object({ at: BigNumber }),
        'select recorded_at as at from feedback where namespace_id = $1 order by recorded_at desc offset $2 limit 1',
        [namespaceId, settings.history - 1],
      ),
    );
    const follower = new Follower(database, namespaceId, settings, oldest?.at ?? 0);
    await follower.catchUp();
    return follower;
  }

  /** False if it must start again: an erasure or an import has changed the past, or it holds too much. */
  async catchUp(): Promise<boolean> {
    for (;;) {
      const { count, reports } = await this.news();
      for (const { key, at, data } of reports) {
        this.recent.set(key, at);
        this.newest = Math.max(this.newest, at);
        if (data.ended === null || this.learnt.has(data.recallId)) continue;
        this.learnt.add(data.recallId);
        this.bandit.learn(data);
      }
      this.count += reports.length;
      for (const [key, at] of this.recent)
        if (at < this.newest - OVERLAP_MS) this.recent.delete(key);
      if (reports.length < PAGE) return count === this.count && count <= 2 * this.settings.history;
    }
  }

  /** In one statement, so that the count is of the same moment. */
  private async news(): Promise<z.infer<typeof News>> {
    const since = Math.max(this.from, this.newest - OVERLAP_MS);
    return this.database.shared((sql) =>
      sql.one(
        News,
        `select (select count(*)::integer from feedback where namespace_id = $1 and recorded_at >= $2) as count,
           coalesce(json_agg(report order by at, key), '[]') as reports
         from (
           select profile_id || ' ' || version as key, recorded_at as at, data from feedback
           where namespace_id = $1 and recorded_at >= $3 and profile_id || ' ' || version <> all($4)
           order by recorded_at limit ${PAGE}) report`,
        [this.namespaceId, this.from, since, [...this.recent.keys()]],
      ),
    );
  }
}
