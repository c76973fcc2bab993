import { z } from 'zod';
import { MessageId } from '#contracts';
import { type MarkedSpan, type MemoryStanding, stretchOf } from '#domain';
import { Messages } from '../tables/messages.js';
import type { Tables } from '../tables/table.js';
import { markOutdated } from './outdated.js';

/** A forgotten memory's words leave its messages, and an overruled one's are outdated. A derived one has none of its own. */
export async function markSources(
  tables: Tables,
  spans: readonly (MarkedSpan & { standing: MemoryStanding })[],
  version: number,
): Promise<void> {
  const claims = spans.flatMap(({ assertions, standing }) =>
    assertions
      .filter(({ said }) => !said.derivation)
      .map(({ id, said }) => ({ id, ...said.sources[0], standing })),
  );
  const forgotten = claims.filter(({ standing }) => standing.shelf === 'forgotten');
  const messages = await new Messages(tables).load(forgotten.map(({ messageId }) => messageId));
  const rows = claims.map(({ id, messageId, quote, standing }) => ({
    id,
    muted: standing.shelf === 'forgotten' ? stretchOf(quote, messages.get(messageId).text) : null,
    overruled_at: standing.overruledAt,
  }));
  const changed = await tables.sql.rows(
    z.object({ id: MessageId }),
    `update assertions set muted = given.muted, overruled_at = given.overruled_at
     from json_to_recordset($1) as given (id uuid, muted jsonb, overruled_at bigint)
     where assertions.id = any($2) and assertions.id = given.id
       and (assertions.muted, assertions.overruled_at) is distinct from (given.muted, given.overruled_at)
     returning message_id as id`,
    [JSON.stringify(rows), rows.map(({ id }) => id)],
  );
  if (changed.length === 0) return;

  const ids = changed.map(({ id }) => id);
  await tables.sql.run(
    `with marked as (
       update messages set muted = (
         select coalesce(jsonb_agg(assertions.muted order by version), '[]') from assertions
         where message_id = messages.id and assertions.muted is not null)
       where id = any($1))
     update documents set changed = greatest(changed, $2) where id = any($1)`,
    [ids, version],
  );
  await markOutdated(tables, ids, version);
}
