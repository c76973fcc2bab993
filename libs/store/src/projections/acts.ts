import { AssertionContent, type RecordedEvent } from '#contracts';
import { actIn, concernsStanding, otherIdsOf } from '#domain';
import type { Tables } from '../tables/table.js';

/** Lists what can be undone. The act that derived a memory has that memory's id. */
export async function projectActs(
  { sql, vault }: Tables,
  events: readonly RecordedEvent[],
): Promise<void> {
  const filed = events
    .filter(
      (event) =>
        event.type === 'memory.created' ||
        event.type === 'memory.reinforced' ||
        event.type === 'memory.quarantined',
    )
    .filter(({ data }) => data.origin === 'derived');
  await vault.load(filed.map(({ data }) => data.assertionId));
  const derived = filed.flatMap(({ data: { assertionId: id }, version, recordedAt }) => {
    const { derivation } = vault.read(AssertionContent, id);
    return derivation ? [{ id, version, recordedAt, ...derivation }] : [];
  });
  await sql.insert(
    'reliances',
    derived.flatMap(({ id, restsOn }) => restsOn.map(({ memoryId }) => ({ id, on_id: memoryId }))),
    'on conflict do nothing',
  );

  const acts = [
    ...derived.map((act) => ({ ...act, reason: null, assertionIds: [act.id], otherIds: [] })),
    ...events.filter(concernsStanding).flatMap((event) => {
      const act = actIn(event);
      return act
        ? [{ ...event, ...act, assertionIds: event.data.assertionIds, otherIds: otherIdsOf(event) }]
        : [];
    }),
  ];
  await sql.insert(
    'acts',
    acts.map(({ id, version, kind, reason, ...act }) => ({
      id,
      version,
      kind,
      reason,
      consolidation_id: act.consolidationId,
      assertion_ids: act.assertionIds,
      other_ids: act.otherIds,
      recorded_at: act.recordedAt,
    })),
    'on conflict do nothing',
  );
  for (const { type, data, recordedAt } of events) {
    if (type === 'act.undone')
      await sql.run('update acts set undone_at = $2 where id = $1', [data.actId, recordedAt]);
  }
}

export async function projectConsolidations(
  { sql }: Tables,
  events: readonly RecordedEvent[],
): Promise<void> {
  for (const { type, data, version, recordedAt } of events) {
    if (type === 'consolidation.requested') {
      const { consolidationId: id, trigger, referenceAt } = data;
      await sql.insert('consolidations', [
        { id, version, trigger, reference_at: referenceAt, recorded_at: recordedAt },
      ]);
    }
    if (type === 'consolidation.advanced') {
      await sql.run(
        `update consolidations set through = $2, until = $3, reviewed = reviewed + $4, ingestion_ids = $5,
           served_through = coalesce($6, served_through) where id = $1`,
        [
          data.consolidationId,
          data.through,
          data.until,
          data.reviewed,
          data.ingestionIds,
          data.servedThrough,
        ],
      );
    }
    if (type === 'consolidation.completed') {
      await sql.run('update consolidations set counts = $2 where id = $1', [
        data.consolidationId,
        data.counts,
      ]);
    }
  }
}
