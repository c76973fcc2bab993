import { z } from 'zod';
import { NamespaceId, ProfileId, StageName } from '#contracts';
import type { Database } from './database/database.js';
import { WITHOUT_SYNC } from './database/sql.js';

/** What crosses the bus: a profile's log has reached a version. It holds no content. */
export const Notice = z.object({
  namespaceId: NamespaceId,
  profileId: ProfileId,
  version: z.number(),
  /** The W3C `traceparent` of the commit, when it was traced. */
  trace: z.string().nullish(),
});
export type Notice = z.infer<typeof Notice>;

const OutboxRow = Notice.extend({
  id: z.string(),
  firstVersion: z.number(),
  stages: z.array(StageName),
});
export type OutboxRow = z.infer<typeof OutboxRow>;

/** Rows are deleted by id once delivered, never tailed by number: a late commit would be skipped. */
export class Outbox {
  constructor(private readonly database: Database) {}

  /** A profile's writers take turns, so its rows come in the order of its log. */
  async oldest(limit: number): Promise<OutboxRow[]> {
    return this.database.shared((sql) =>
      sql.rows(
        OutboxRow,
        `select id, namespace_id as "namespaceId", profile_id as "profileId",
           first_version as "firstVersion", last_version as version, stages, trace
         from outbox order by id limit $1`,
        [limit],
      ),
    );
  }

  /** A crash may bring the rows back, and they go again. */
  async delete(rows: readonly OutboxRow[]): Promise<void> {
    const ids = rows.map(({ id }) => id);
    await this.database.shared((sql) =>
      sql.run(`delete from outbox where id = any($1) and ${WITHOUT_SYNC}`, [ids]),
    );
  }

  async isEmpty(): Promise<boolean> {
    return (await this.oldest(1)).length === 0;
  }

  async count(): Promise<number> {
    const { count } = await this.database.shared((sql) =>
      sql.one(z.object({ count: z.number() }), 'select count(*)::integer from outbox'),
    );
    return count;
  }
}
