import { z } from 'zod';
import { NamespaceId, ProfileId, StageName } from '#contracts';
import type { Database } from './database/database.js';

/** What crosses the bus: a profile's log has reached a version. It holds no content. */
export const Notice = z.object({
  namespaceId: NamespaceId,
  profileId: ProfileId,
  version: z.number(),
});
export type Notice = z.infer<typeof Notice>;

const OutboxRow = Notice.extend({ id: z.string(), stages: z.array(StageName) });
export type OutboxRow = z.infer<typeof OutboxRow>;

/** Rows are deleted by id once delivered, never tailed by number: a late commit would be skipped. */
export class Outbox {
  constructor(private readonly database: Database) {}

  async oldest(limit: number): Promise<OutboxRow[]> {
    return this.database.shared((sql) =>
      sql.rows(
        OutboxRow,
        `select id, namespace_id as "namespaceId", profile_id as "profileId", last_version as version, stages
         from outbox order by id limit $1`,
        [limit],
      ),
    );
  }

  async delete(rows: readonly OutboxRow[]): Promise<void> {
    const ids = rows.map(({ id }) => id);
    await this.database.shared((sql) => sql.run('delete from outbox where id = any($1)', [ids]));
  }
}
