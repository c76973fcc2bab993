import { z } from 'zod';
import { ProfileId, type RecordedEvent } from '#contracts';
import { BigNumber, type Database, eventOf, EventRow, type OutboxRow } from '#log';

const Owner = z.object({ namespace: z.string(), profileId: ProfileId });
type Owner = z.infer<typeof Owner>;

export interface FeedEvent extends Owner {
  readonly event: RecordedEvent;
  /** When the event's ingestion was accepted, if it has one. */
  readonly acceptedAt: number | null;
}

const FeedRow = EventRow.extend({ ...Owner.shape, acceptedAt: BigNumber.nullable() });

const FeedRecall = Owner.extend({
  id: z.string(),
  recordedAt: z.date(),
  data: z.looseObject({ milliseconds: z.number() }),
});
export type FeedRecall = z.infer<typeof FeedRecall>;

const OWNER: string = 'namespaces.name as namespace, profiles.id as "profileId"';
const ownerOf = (column: string): string =>
  `join profiles on profiles.id = ${column} join namespaces on namespaces.id = profiles.namespace_id`;

/** Events and usage records across profiles, for analytics. Neither holds any content. */
export class Feed {
  constructor(private readonly database: Database) {}

  /** The events that outbox rows stand for, in the order of each profile's log. */
  async eventsOf(rows: readonly OutboxRow[]): Promise<FeedEvent[]> {
    return this.events(
      `select events.* from json_to_recordset($1)
         as span ("profileId" uuid, "firstVersion" integer, version integer)
       join events on stream_id = "profileId" and events.version between "firstVersion" and span.version`,
      [JSON.stringify(rows)],
    );
  }

  /** A page of the whole log, profile by profile. */
  async eventsAfter(
    profileId: string,
    version: number,
    since: Date,
    limit: number,
  ): Promise<FeedEvent[]> {
    return this.events(
      `select * from events where (stream_id, version) > ($1, $2) and recorded_at >= $3
         and exists (select from profiles where id = stream_id)
       order by stream_id, version limit $4`,
      [profileId, version, since, limit],
    );
  }

  async unpublishedRecalls(limit: number): Promise<FeedRecall[]> {
    return this.recalls('not published order by recorded_at limit $1', [limit]);
  }

  async recallsAfter(id: string, since: Date, limit: number): Promise<FeedRecall[]> {
    return this.recalls('usage.id > $1 and recorded_at >= $2 order by usage.id limit $3', [
      id,
      since,
      limit,
    ]);
  }

  async markPublished(recalls: readonly FeedRecall[]): Promise<void> {
    await this.database.shared((sql) =>
      sql.run('update usage set published = true where id = any($1)', [
        recalls.map(({ id }) => id),
      ]),
    );
  }

  private async events(chosen: string, values: unknown[]): Promise<FeedEvent[]> {
    const rows = await this.database.shared((sql) =>
      sql.rows(
        FeedRow,
        `select event.*, ${OWNER}, ingestions.recorded_at as "acceptedAt"
         from (${chosen}) event ${ownerOf('stream_id')}
         left join ingestions on profile_id = stream_id and ingestions.id = (data->>'ingestionId')::uuid
         order by stream_id, event.version`,
        values,
      ),
    );
    return rows.map(({ namespace, profileId, acceptedAt, ...row }) => ({
      namespace,
      profileId,
      acceptedAt,
      event: eventOf(row),
    }));
  }

  private async recalls(condition: string, values: unknown[]): Promise<FeedRecall[]> {
    return this.database.shared((sql) =>
      sql.rows(
        FeedRecall,
        `select usage.id, recorded_at as "recordedAt", data, ${OWNER}
         from usage ${ownerOf('profile_id')} where kind = 'recall' and ${condition}`,
        values,
      ),
    );
  }
}
