import type { MemoryId, RecordedEvent } from '#contracts';
import type { Tables } from '../tables/table.js';

export async function projectLinks(
  tables: Tables,
  events: readonly RecordedEvent[],
  version: number,
): Promise<void> {
  const { sql } = tables;
  const ends = events.flatMap(({ type, data, version: own }) => {
    const [first, second] =
      type === 'memory.linked' ? [data.assertionIds[0], data.otherIds[0]] : [];
    if (type !== 'memory.linked' || !first || !second) return [];
    const link = { act_id: data.actId, version: own, kind: data.kind, content_id: data.contentId };
    return [
      { id: first, other_id: second, is_first: true, ...link },
      { id: second, other_id: first, is_first: false, ...link },
    ];
  });
  await sql.insert('links', ends, 'on conflict do nothing');

  const touched = ends.map(({ id }) => id);
  for (const { type, data } of events) {
    if (type !== 'act.undone' || data.kind !== 'linked') continue;
    const ids = [...data.assertionIds, ...data.otherIds];
    await sql.run('update links set is_undone = true where id = any($1) and act_id = $2', [
      ids,
      data.actId,
    ]);
    touched.push(...ids);
  }
  await touchLinked(tables, touched, version);
}

/** A document lists its links and has their keywords, so it changes with the memories at their other ends. */
export async function touchLinked(
  { sql }: Tables,
  assertionIds: readonly MemoryId[],
  version: number,
): Promise<void> {
  if (assertionIds.length === 0) return;
  await sql.run(
    `update documents set changed = greatest(changed, $2) where id = any(array(
       select (select memory_id from assertions where assertions.id = other_id) from links where id = any($1)))`,
    [assertionIds, version],
  );
}
