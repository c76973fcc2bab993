import { z } from 'zod';
import { MemoryId, type RecordedEvent } from '#contracts';
import {
  concernsLink,
  concernsStanding,
  groupBy,
  marked,
  markedAsOther,
  Marks,
  otherIdsOf,
  reliedOnBy,
  used,
} from '#domain';
import type { Tables } from '../tables/table.js';

const MarkedRow = z.object({
  id: MemoryId,
  message_id: z.string(),
  version: z.number(),
  marks: Marks,
});

/** Puts the events' marks on their assertions, and returns those. */
export async function projectMarks(
  { sql }: Tables,
  events: readonly RecordedEvent[],
): Promise<MemoryId[]> {
  const usedIds = events.flatMap(({ type, data }) => (type === 'feedback.given' ? data.used : []));
  const named = events
    .filter(concernsStanding)
    .filter((event) => !concernsLink(event))
    .flatMap((event) => [...event.data.assertionIds, ...otherIdsOf(event)]);
  if (usedIds.length + named.length === 0) return [];

  const select = 'select id, message_id, version, marks from assertions where not quarantined and';
  const rows = await sql.rows(
    MarkedRow,
    `${select} id = any($1) union ${select} message_id = any($2)`,
    [[...named, ...usedIds], usedIds],
  );
  // A message that was used counts for the memories that it gave.
  const byName = groupBy(
    rows.flatMap((row) => [row.id, row.message_id].map((name) => ({ name, row }))),
    ({ name }) => name,
  );
  const reliances: { id: MemoryId; on_id: MemoryId }[] = [];

  for (const event of events) {
    const mark = (ids: readonly string[], change: (marks: Marks) => Marks): void => {
      for (const { row } of ids.flatMap((id) => byName.get(id) ?? [])) {
        // A replay has the assertions of later events in the table already.
        if (row.version > event.version) continue;
        row.marks = change(row.marks);
        reliances.push(...reliedOnBy(row.marks).map((id) => ({ id: row.id, on_id: id })));
      }
    };
    if (event.type === 'feedback.given')
      mark(event.data.used, (marks) => used(marks, event.recordedAt));
    if (!concernsStanding(event) || concernsLink(event)) continue;
    mark(event.data.assertionIds, (marks) => marked(marks, event));
    mark(otherIdsOf(event), (marks) => markedAsOther(marks, event));
  }

  await sql.run(
    `update assertions set marks = given.marks from json_to_recordset($1) as given (id uuid, marks jsonb)
     where assertions.id = any($2) and assertions.id = given.id and assertions.marks <> given.marks`,
    [JSON.stringify(rows), rows.map(({ id }) => id)],
  );
  await sql.insert('reliances', reliances, 'on conflict do nothing');
  return rows.map(({ id }) => id);
}
