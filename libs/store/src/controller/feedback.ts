import { z } from 'zod';
import { type Feedback, FeedbackGiven, MAX_EPISODE_STEPS, type RecordedEvent } from '#contracts';
import type { Tables } from '../tables/table.js';

const Row = z.object({ data: FeedbackGiven.shape.data });

/** Enough for two reports on each step that an outcome can reach, and as many again after them. */
const REPORTS_READ: number = 4 * MAX_EPISODE_STEPS;

/** The feedback events again, where they can be found by recall, by episode and by namespace. */
export async function projectFeedback(
  { sql }: Tables,
  events: readonly RecordedEvent[],
): Promise<void> {
  const given = events.filter(({ type }) => type === 'feedback.given');
  if (given.length === 0) return;
  await sql.run(
    `insert into feedback (version, namespace_id, recorded_at, recall_id, episode_id, data)
     select version, (select namespace_id from profiles), "recordedAt",
       (data->>'recallId')::uuid, (data->>'episodeId')::uuid, data
     from json_to_recordset($1) as event (version integer, "recordedAt" bigint, data jsonb)`,
    [JSON.stringify(given)],
  );
}

/** All that was reported of a recall, and the latest of its episode, oldest first. */
export async function feedbackAround(
  { sql }: Tables,
  recallId: string,
  episodeId: string,
): Promise<Feedback[]> {
  const rows = await sql.rows(
    Row,
    `select version, data from feedback where recall_id = $1
     union (select version, data from feedback where episode_id = $2 order by version desc limit $3)
     order by version`,
    [recallId, episodeId, REPORTS_READ],
  );
  return rows.map(({ data }) => data);
}
