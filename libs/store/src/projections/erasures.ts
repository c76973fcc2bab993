import type { RecordedEvent } from '#contracts';
import type { Tables } from '../tables/table.js';

/** Comes first in a replay, which then leaves the erased content out. Returns its ids. */
export async function projectErasures(
  { sql }: Tables,
  events: readonly RecordedEvent<'content.erased'>[],
): Promise<Set<string>> {
  const successors = new Map<string, string>(
    events.flatMap(({ data }) => data.kept.map(({ formerId, id }) => [formerId, id])),
  );
  for (const { data } of events) {
    const rows = data.ids.map((id) => ({ id, lives_on_in: successors.get(id) ?? null }));
    await sql.insert('erased', rows, 'on conflict do nothing');
    await sql.insert('tombstones', data.tombstones);
  }
  return new Set(events.flatMap(({ data }) => data.ids));
}

/** A history that is sent again comes without its erased messages, and must line up without them. */
export async function closeGaps({ sql }: Tables): Promise<void> {
  await sql.run(`
    update messages set sequence = ranked.sequence from (
      select id, row_number() over (partition by session_id order by position) - 1 as sequence
      from messages where sequence is not null) ranked
    where messages.id = ranked.id and messages.sequence <> ranked.sequence;
    update sessions set erased = length - kept.messages, sequence_length = kept.sequenced from (
      select session_id, count(*) as messages, count(sequence) as sequenced from messages group by 1) kept
    where id = kept.session_id`);
}

export async function projectConsent(
  { sql }: Tables,
  events: readonly RecordedEvent[],
): Promise<void> {
  const last = events.findLast((event) => event.type === 'consent.changed');
  if (last) await sql.run('update profiles set consent = $1', [last.data.granted]);
}
