import { z } from 'zod';
import { Decision, DocumentId, MAX_EPISODE_STEPS, SessionId } from '#contracts';
import type { ProfileView } from '../profile-view.js';
import type { Tables } from '../tables/table.js';

const StepRow = z.object({
  id: z.string(),
  recordedAt: z.date(),
  episodeId: z.string().nullable(),
  data: z.object({
    results: z.array(DocumentId).default([]),
    page: z.array(z.string()).optional(),
    tokens: z.number().default(0),
    decisions: z.array(Decision).default([]),
  }),
});
/** A usage record, as feedback needs it. */
export type StepRow = z.infer<typeof StepRow>;

const STEPS: string =
  'select id, recorded_at as "recordedAt", episode_id as "episodeId", data from usage';

export async function findRecall({ sql }: Tables, id: string): Promise<StepRow | null> {
  return sql.first(StepRow, `${STEPS} where id = $1 and kind = 'recall'`, [id]);
}

/** The last steps of a recall's session, oldest first, and ending in that recall. */
export async function stepsUpTo({ sql }: Tables, recall: StepRow): Promise<StepRow[]> {
  if (recall.episodeId === null) return [recall];
  const earlier = await sql.rows(
    StepRow,
    `${STEPS} where episode_id = $1 and recorded_at <= $2 and id <> $3 order by recorded_at desc limit $4`,
    [recall.episodeId, recall.recordedAt, recall.id, MAX_EPISODE_STEPS - 1],
  );
  return [...earlier.reverse(), recall];
}

/** The session that an episode is named after, once it has messages. */
export async function sessionOfEpisode(
  { sql }: Tables,
  episodeId: string,
): Promise<SessionId | null> {
  const session = await sql.first(
    z.object({ id: SessionId }),
    'select id from sessions where name_hash = $1',
    [episodeId],
  );
  return session?.id ?? null;
}

export async function latestSessionNames(view: ProfileView, limit: number): Promise<string[]> {
  const rows = await view.sql.rows(
    z.object({ id: SessionId }),
    'select id from sessions order by version desc limit $1',
    [limit],
  );
  const ids = rows.map(({ id }) => id);
  return ids.map(await view.sessions.namesOf(ids));
}

/** Those of `ids` that are messages or memories of the profile. */
export async function heldAmong({ sql }: Tables, ids: readonly string[]): Promise<DocumentId[]> {
  if (ids.length === 0) return [];
  const rows = await sql.rows(
    z.object({ id: DocumentId }),
    'select id from messages where id = any($1) union select id from assertions where id = any($1)',
    [ids],
  );
  return rows.map(({ id }) => id).sort((a, b) => ids.indexOf(a) - ids.indexOf(b));
}
