import { AssertionContent, type MemoryId, type RecordedEvent } from '#contracts';
import {
  claimEndOf,
  foldChains,
  gistOf,
  groupBy,
  type MemorySpan,
  type RecordedAssertion,
  recordedAssertion,
} from '#domain';
import type { Row, Stream } from '#log';
import { Assertions, lookUpOf } from '../tables/assertions.js';
import { AWAITED } from '../tables/documents.js';
import type { Tables } from '../tables/table.js';
import { Tags } from '../tags.js';
import { touchLinked } from './links.js';
import { markOutdated } from './outdated.js';
import { columnsOf, relyingOn } from './standings.js';

/**
 * Adds the events' assertions to their topics, folds those again, and writes what has changed.
 * Returns assertions of the memories whose standing must then be worked out again.
 */
export async function projectMemories(
  tables: Tables,
  events: readonly RecordedEvent[],
  stream: Stream,
): Promise<MemoryId[]> {
  const asserted = events.filter(
    (event) => event.type === 'memory.created' || event.type === 'memory.reinforced',
  );
  const version = asserted.at(-1)?.version;
  if (version === undefined) return [];
  await tables.vault.load(asserted.map(({ data }) => data.assertionId));
  const named = [...groupBy(asserted, ({ data }) => data.assertionId)].map(([id, [first]]) =>
    recordedAssertion(id, tables.vault.read(AssertionContent, id), first),
  );

  const stored = await new Assertions(tables).relatedTo(named);
  const storedIds = new Set(stored.map(({ id }) => id));
  const before = byId(foldChains(stored));
  const after = byId(foldChains([...stored, ...named.filter(({ id }) => !storedIds.has(id))]));
  const changed = [...after.values()].filter(
    (span) => stateOf(span.id, after) !== stateOf(span.id, before),
  );

  await dropJoined(
    tables,
    [...before.keys()].filter((id) => !after.has(id)),
    stream,
  );
  await writeAssertions(tables, changed, after);
  await writeMemories(tables, changed, version);
  const messageIds = changed.flatMap(({ assertions }) =>
    assertions.map(({ said }) => said.sources[0].messageId),
  );
  await markOutdated(tables, messageIds, version);

  // A mere repeat is nothing to the memories that are linked to it.
  const homeOf = new Map(stored.map(({ id, memoryId }) => [id, memoryId]));
  const moved = changed.flatMap((span) =>
    span.assertions.filter(
      ({ id }) =>
        homeOf.has(id) &&
        (homeOf.get(id) !== span.id ||
          before.get(span.id)?.validTo !== span.validTo ||
          span.assertions.some(isMarked)),
    ),
  );
  await touchLinked(
    tables,
    moved.map(({ id }) => id),
    version,
  );

  const assertions = changed.flatMap((span) => span.assertions);
  return [
    ...assertions.filter((each) => isMarked(each) || each.said.derivation).map(({ id }) => id),
    ...(
      await relyingOn(
        tables,
        assertions.map(({ id }) => id).filter((id) => storedIds.has(id)),
      )
    ).flatMap(({ id, onId }) => [id, onId]),
  ];
}

type Spans = ReadonlyMap<MemoryId, MemorySpan>;

function isMarked({ marks = {} }: RecordedAssertion): boolean {
  return Object.keys(marks).length > 0;
}

function byId(spans: readonly MemorySpan[]): Spans {
  return new Map(spans.map((span) => [span.id, span]));
}

function stateOf(id: MemoryId, spans: Spans): string {
  const span = spans.get(id);
  if (!span) return '';
  return JSON.stringify([
    { ...span, assertions: span.assertions.map((each) => each.id) },
    claimEndOf(span, spans),
  ]);
}

/** A backfill can join two memories into one. It is rare, so an index simply starts again. */
async function dropJoined(
  { sql }: Tables,
  ids: readonly MemoryId[],
  stream: Stream,
): Promise<void> {
  if (ids.length === 0) return;
  await sql.run('delete from memories where id = any($1)', [ids]);
  await sql.run('delete from documents where id = any($1)', [ids]);
  await stream.advanceEpoch();
}

async function writeAssertions(
  { sql, key }: Tables,
  spans: readonly MemorySpan[],
  all: Spans,
): Promise<void> {
  const rowOf = (span: MemorySpan, assertion: RecordedAssertion): Row => ({
    id: assertion.id,
    memory_id: span.id,
    message_id: assertion.said.sources[0].messageId,
    ...lookUpOf(key, assertion),
    // What is derived from a message is not that message's claim.
    outdated_at: assertion.said.derivation ? null : claimEndOf(span, all),
    version: assertion.sequence,
    recorded_at: assertion.recordedAt,
  });
  await sql.insert(
    'assertions',
    spans.flatMap((span) => span.assertions.map((assertion) => rowOf(span, assertion))),
    `on conflict (profile_id, id) do update set memory_id = excluded.memory_id, outdated_at = excluded.outdated_at
     where (assertions.memory_id, assertions.outdated_at) is distinct from (excluded.memory_id, excluded.outdated_at)`,
  );
}

async function writeMemories(
  { sql, key }: Tables,
  spans: readonly MemorySpan[],
  changed: number,
): Promise<void> {
  const tags = new Tags(key);
  const memories = spans.map((span) => ({ span, gist: gistOf(span) }));
  await sql.upsert(
    'memories',
    'profile_id, id',
    memories.map(({ span, gist }) => ({
      id: span.id,
      version: span.assertions.find(({ id }) => id === span.id)?.sequence,
      valid_from: span.validFrom,
      valid_to: span.validTo,
      superseded_by: span.supersededBy,
      reason: span.reason,
      ...columnsOf(span, gist, tags),
    })),
  );
  // Vectors stay unless a repeat has given the memory other words.
  await sql.insert(
    'documents',
    memories.map(({ span, gist: { wording } }) => ({
      id: span.id,
      kind: 'memory',
      text_id: wording.id,
      version: wording.sequence,
      changed,
      model: AWAITED,
    })),
    `on conflict (profile_id, id) do update set
       text_id = excluded.text_id, version = excluded.version, changed = excluded.changed,
       model = case when documents.text_id = excluded.text_id then documents.model else excluded.model end`,
  );
}
