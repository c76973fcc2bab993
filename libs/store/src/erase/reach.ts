import { z } from 'zod';
import { MessageId } from '#contracts';
import type { ProfileView } from '../profile-view.js';
import { borrowersFrom } from './borrowers.js';
import { idsWhere } from './select.js';

const Id = z.object({ id: z.string() });

export interface Reach {
  readonly messageIds: readonly MessageId[];
  readonly sessions: number;
  /** Every vault row that goes. */
  readonly ids: readonly string[];
}

/** All that must go with some messages. */
export async function reachOf(view: ProfileView, selected: readonly MessageId[]): Promise<Reach> {
  const messageIds = await wholeMessages(view, selected);
  const sessions = await view.sql.rows(
    Id,
    'select session_id as id from messages group by 1 having bool_and(id = any($1))',
    [messageIds],
  );
  const ids = await view.vault.withDerived([
    ...messageIds,
    ...sessions.map(({ id }) => id),
    ...(await borrowersFrom(view, messageIds)),
  ]);
  const edits = await editsOfLost(view, ids, messageIds);
  if (edits.length > 0) return reachOf(view, [...messageIds, ...edits]);
  return { messageIds, sessions: sessions.length, ids };
}

/** With their other parts and their revisions. */
async function wholeMessages(view: ProfileView, ids: readonly MessageId[]): Promise<MessageId[]> {
  return idsWhere(
    view,
    `key in (select key from messages where id = any($1))
     or (ingestion_id, fingerprint) in (select ingestion_id, fingerprint from messages where id = any($1) and key is null)`,
    [ids],
  );
}

/** An edit takes over the words, the speaker and the metadata that it does not change. */
async function editsOfLost(
  view: ProfileView,
  going: readonly string[],
  messageIds: readonly MessageId[],
): Promise<MessageId[]> {
  const rows = await view.sql.rows(
    z.object({ id: MessageId }),
    `with lost as (
       select memory_id as id from assertions group by 1 having bool_and(id = any($1))
     )
     select edit.message_id as id from memories old
     join assertions edit on edit.id = old.superseded_by
     where old.reason = 'edited' and old.id in (select id from lost) and edit.message_id <> all($2)`,
    [going, messageIds],
  );
  return rows.map(({ id }) => id);
}
