import { z } from 'zod';
import {
  type CandidatesQuery,
  type Page,
  Producer,
  ProposalContent,
  type Ruling,
  VerdictContent,
  VerdictEntry,
} from '#contracts';
import type { IngestionState, RecordedAssertion } from '#domain';
import type { ProfileView } from '../profile-view.js';

const VerdictRow = z.object({ verdict: VerdictEntry, proposedBy: Producer, verifiedBy: Producer });
type VerdictRow = z.infer<typeof VerdictRow>;

const VERDICTS: string = `select verdict, data->'proposedBy' as "proposedBy", data->'producer' as "verifiedBy"
  from events, jsonb_array_elements(data->'verdicts') with ordinality as each (verdict, place)
  where type = 'candidates.verified'`;

/** In the order of their verdicts, so one that comes later never moves a cursor. */
export async function rulingsIn(
  view: ProfileView,
  { id, firstVersion, lastVersion }: IngestionState,
  { outcome, limit, cursor }: CandidatesQuery,
): Promise<Page<Ruling>> {
  const offset = Number(cursor ?? 0);
  const rows = await view.sql.rows(
    VerdictRow,
    `${VERDICTS} and version between $1 and $2 and data->>'ingestionId' = $3
       and ($4::text is null or verdict->>'outcome' = $4)
     order by version, place offset $5 limit $6`,
    [firstVersion, lastVersion, id, outcome ?? null, offset, limit + 1],
  );
  return {
    items: await withText(view, rows.slice(0, limit)),
    nextCursor: rows.length > limit ? String(offset + limit) : null,
  };
}

/** Its vault row names its candidate, whose verdict lies between its message's arrival and itself. */
export async function rulingOn(
  view: ProfileView,
  { id, sequence, said }: RecordedAssertion,
): Promise<Ruling | null> {
  const rows = await view.sql.rows(
    VerdictRow,
    `${VERDICTS} and version < $2 and version > (
         select first_version from ingestions where id = (select ingestion_id from messages where id = $3))
       and verdict->>'candidateId' in (select unnest(derived_from)::text from vault where id = $1)
     order by version desc limit 1`,
    [id, sequence, said.sources[0].messageId],
  );
  return (await withText(view, rows))[0] ?? null;
}

async function withText(
  { vault, erased }: ProfileView,
  rows: readonly VerdictRow[],
): Promise<Ruling[]> {
  const ids = rows.flatMap(({ verdict }) => [verdict.candidateId, verdict.reasonId ?? []].flat());
  const gone = await erased.among(ids);
  await vault.load(ids);
  return rows.map(({ verdict: { reasonId, ...verdict }, ...producers }) => {
    const { candidateId } = verdict;
    const proposal = gone.has(candidateId) ? null : vault.read(ProposalContent, candidateId);
    const ruled =
      reasonId === null || gone.has(reasonId) ? null : vault.read(VerdictContent, reasonId);
    return {
      ...verdict,
      content: proposal?.candidate.content ?? null,
      quotes: proposal?.candidate.citations.map(({ quote }) => quote) ?? [],
      reason: ruled?.reason ?? null,
      corrected: ruled?.corrected?.content ?? null,
      ...producers,
    };
  });
}
