import { z } from 'zod';
import { MemoryId, SupersededReason } from '#contracts';
import {
  expiresAtOf,
  type Footing,
  type Gist,
  gistOf,
  groupBy,
  keepingOf,
  type MarkedSpan,
  type MemorySpan,
  reliedOnBy,
  type MemoryStanding,
  Standings,
} from '#domain';
import { BigNumber, type Row } from '#log';
import { Assertions } from '../tables/assertions.js';
import type { Tables } from '../tables/table.js';
import { Tags } from '../tags.js';
import { touchLinked } from './links.js';
import { markSources } from './sources.js';

const FoldedRow = z.object({
  id: MemoryId,
  validFrom: BigNumber,
  validTo: BigNumber.nullable(),
  supersededBy: MemoryId.nullable(),
  reason: SupersededReason.nullable(),
});

/** The columns of `memories` that do not come of the fold alone. */
export function columnsOf(span: MemorySpan, gist: Gist, tags: Tags): Row {
  const { standing = null } = span;
  const { renewedAt, recordedAt, rank, ...keeping } = keepingOf(span, gist);
  return {
    expires_at: expiresAtOf(span, gist),
    tags: tags.ofMemory(gist),
    standing,
    shelf: standing?.shelf ?? null,
    yielded_to: standing?.yields?.to ?? null,
    rivals: standing?.rivals ?? [],
    renewed_at: renewedAt,
    recorded_at: recordedAt,
    keep_rank: rank,
    ...keeping,
  };
}

/** The assertions whose standing has ever depended on these. */
export async function relyingOn(
  { sql }: Tables,
  ids: readonly MemoryId[],
): Promise<{ id: MemoryId; onId: MemoryId }[]> {
  if (ids.length === 0) return [];
  return sql.rows(
    z.object({ id: MemoryId, onId: MemoryId }),
    'select id, on_id as "onId" from reliances where on_id = any($1)',
    [ids],
  );
}

/** Works out the standing of these assertions' memories, and of all that bears on them, as of `version`. */
export async function projectStandings(
  tables: Tables,
  ids: readonly MemoryId[],
  version: number,
): Promise<void> {
  const spans = await around(tables, ids);
  if (spans.length === 0) return;
  const evidence = spans
    .flatMap(({ assertions }) => assertions.flatMap(({ said }) => said.derivation?.restsOn ?? []))
    .map(({ memoryId }) => memoryId);
  const standingsBy = (
    footingOf: (id: MemoryId) => Footing,
  ): (MarkedSpan & { standing: MemoryStanding })[] => {
    const standings = new Standings(spans, footingOf);
    return spans.map((span) => ({ ...span, standing: standings.of(span) }));
  };
  // Evidence is never derived, so its own standing is right before any footing is known.
  const unfooted = standingsBy(() => 'sound');
  await markSources(tables, unfooted, version);
  await write(
    tables,
    evidence.length === 0 ? unfooted : standingsBy(await footingsOf(tables, evidence)),
    version,
  );
}

async function around(tables: Tables, start: readonly MemoryId[]): Promise<MarkedSpan[]> {
  const spans: MarkedSpan[] = [];
  const seen = new Set<MemoryId>();
  for (let wanted = start; wanted.length > 0;) {
    const rows = await tables.sql.rows(
      FoldedRow,
      `select id, valid_from as "validFrom", valid_to as "validTo", superseded_by as "supersededBy", reason from memories
       where quarantine is null and id = any(array(select memory_id from assertions where id = any($1)))`,
      [wanted],
    );
    const assertions = await new Assertions(tables).ofMemories(rows.map(({ id }) => id));
    const said = groupBy(assertions, ({ memoryId }) => memoryId);
    for (const row of rows) {
      const own = said.get(row.id);
      if (own) spans.push({ ...row, assertions: own });
    }
    const ids = assertions.map(({ id }) => id);
    for (const id of [...wanted, ...ids]) seen.add(id);
    wanted = [
      ...assertions.flatMap(({ marks }) => reliedOnBy(marks)),
      ...(await relyingOn(tables, ids)).map(({ id }) => id),
    ].filter((id) => !seen.has(id));
  }
  return spans;
}

async function footingsOf(
  { sql }: Tables,
  ids: readonly MemoryId[],
): Promise<(id: MemoryId) => Footing> {
  const rows = await sql.rows(
    z.object({ id: MemoryId, footing: z.enum(['sound', 'forgotten', 'gone']) }),
    `select id, case when muted is not null then 'forgotten'
       when quarantined or least(outdated_at, overruled_at) is not null then 'gone' else 'sound' end as footing
     from assertions where id = any($1)`,
    [ids],
  );
  const footings = new Map(rows.map(({ id, footing }) => [id, footing]));
  return (id) => footings.get(id) ?? 'gone';
}

async function write(
  tables: Tables,
  spans: readonly (MarkedSpan & { standing: MemoryStanding })[],
  version: number,
): Promise<void> {
  const { sql, key } = tables;
  const tags = new Tags(key);
  const byId = new Map(spans.map((span) => [span.id, span]));
  const rows = spans.map((own) => {
    const absorbed = own.standing.absorbed.flatMap((id) => byId.get(id)?.assertions ?? []);
    const span = { ...own, absorbed, standing: isOrdinary(own) ? null : own.standing };
    return { id: span.id, ...columnsOf(span, gistOf(span), tags) };
  });
  const updates = Object.keys(rows[0] ?? {})
    .filter((column) => column !== 'id')
    .map((column) => `${column} = given.${column}`);
  // An index is not told of being served.
  const stale = await sql.rows(
    z.object({ id: MemoryId }),
    `with given as (select * from json_populate_recordset(null::memories, $1)),
     stale as (
       select given.id from given join memories old on old.id = given.id where old.id = any($2)
         and (old.shelf, old.expires_at, old.tags, old.standing->>'usedAt', old.standing->>'yields', coalesce(old.standing->>'absorbed', '[]'))
         is distinct from
         (given.shelf, given.expires_at, given.tags, given.standing->>'usedAt', given.standing->>'yields', coalesce(given.standing->>'absorbed', '[]'))),
     written as (update memories set ${updates.join(', ')} from given where memories.id = any($2) and memories.id = given.id)
     update documents set changed = greatest(changed, $3) where id = any(array(select id from stale)) returning id`,
    [JSON.stringify(rows), [...byId.keys()], version],
  );
  const assertions = stale.flatMap(({ id }) => byId.get(id)?.assertions ?? []);
  await touchLinked(
    tables,
    assertions.map(({ id }) => id),
    version,
  );
}

/** Such a memory's row is just as its fold left it. */
function isOrdinary(span: MarkedSpan & { standing: MemoryStanding }): boolean {
  const { shelf, expiresAt, usedAt, servedAt, isSpared, yields, absorbed, rivals } = span.standing;
  return (
    [shelf, usedAt, servedAt, yields].every((field) => field === null) &&
    !isSpared &&
    absorbed.length + rivals.length === 0 &&
    expiresAt === gistOf(span).latest.expiresAt
  );
}
