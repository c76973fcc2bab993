import { isDeepStrictEqual } from 'node:util';
import type { History, Projections, Property, Violation } from './history.js';
import { auditIngestions, auditStages } from './ledger.js';

/** Bookkeeping, which the analytics topic does not promise. Every other event belongs there. */
const NOT_FOR_ANALYTICS = /^(vectors\.|memories\.served)/;

const CHECKS: Record<Property, (history: History) => Iterable<string>> = {
  'nothing lost': losses,
  'no double effect': doubles,
  'order kept': disorders,
  'equal to a replay': divergences,
};

export const PROPERTIES = [
  'nothing lost',
  'no double effect',
  'order kept',
  'equal to a replay',
] as const satisfies Property[];

/** Every way in which a profile's history breaks a promise. */
export function check(history: History): Violation[] {
  return PROPERTIES.flatMap((property) =>
    [...CHECKS[property](history)].map((detail) => ({
      property,
      profile: history.profile,
      detail,
    })),
  );
}

function* losses({ acknowledged, receipts, stored, memories, log, delivered, live }: History) {
  const found = new Set(live.answers.flat().flatMap(({ messageIds }) => messageIds));
  for (const { memory, ...said } of acknowledged) {
    const isItsMemory = ({ content, messageIds }: History['memories'][number]) =>
      content === memory && messageIds.includes(said.id);
    if (!stored.some((each) => isDeepStrictEqual(each, said))) yield `${said.id} is not stored`;
    if (!memories.some(isItsMemory)) yield `${said.id} has no memory`;
    if (!found.has(said.id)) yield `${said.id} is not found by search`;
  }

  const { statuses } = auditIngestions(log);
  for (const id of new Set([...receipts, ...statuses.keys()])) {
    const status = statuses.get(id) ?? 'not in the log';
    if (status !== 'done') yield `ingestion ${id} is ${status}`;
  }
  yield* auditStages(log).unanswered;
  const ended = new Set(runsIn(log, 'completed'));
  for (const id of runsIn(log, 'requested'))
    if (!ended.has(id)) yield `consolidation ${id} never ended`;

  const seen = new Set(delivered.map(({ id }) => id));
  for (const { id, type, version } of log) {
    if (NOT_FOR_ANALYTICS.test(type) || seen.has(id)) continue;
    yield `${type} ${version} never reached the analytics topic`;
  }
  const indexed = new Set(live.index.map(({ id }) => id));
  for (const { id } of live.documents) if (!indexed.has(id)) yield `the index lacks ${id}`;
}

function* doubles({ acknowledged, stored, memories, log, delivered, live }: History) {
  const sent = new Set(acknowledged.map(({ id }) => id));
  for (const { id } of stored) if (!sent.has(id)) yield `${id} is stored, and was never sent`;
  for (const id of repeatsIn(stored.map(({ id }) => id))) yield `${id} is stored twice`;
  for (const id of repeatsIn(memories.flatMap(({ messageIds }) => messageIds))) {
    yield `${id} is a source twice`;
  }
  for (const text of repeatsIn(memories.map(({ content }) => content))) {
    yield `two memories say "${text}"`;
  }

  yield* auditStages(log).unasked;
  yield* auditIngestions(log).repeated;
  for (const id of repeatsIn(runsIn(log, 'completed'))) yield `consolidation ${id} ended twice`;
  const embedded = log.flatMap(({ data }) => data.documents ?? []);
  for (const text of repeatsIn(embedded.map(({ id, textId }) => `${textId} of ${id}`))) {
    yield `the text ${text} was embedded twice`;
  }
  for (const id of repeatsIn(live.index.map(({ id }) => id))) yield `${id} is indexed twice`;

  // A consumer drops repeats by id, so a repeat must be the very event that the log holds.
  const ids = new Map(log.map(({ version, id }) => [version, id]));
  for (const { id, type, version } of delivered) {
    if (ids.get(version) !== id) yield `${type} ${version} on the topic is not the log's event`;
  }
}

function* disorders({ acknowledged, stored, log, delivered }: History) {
  const places = new Map(acknowledged.map(({ id }, place) => [id, place]));
  const latest = new Map<string, number>();
  for (const { id, sessionId } of firsts(stored)) {
    const place = places.get(id);
    if (place === undefined) continue;
    if (place < (latest.get(sessionId) ?? 0)) yield `${id} is stored after a later message`;
    latest.set(sessionId, place);
  }

  for (const [index, { version }] of log.entries()) {
    const previous = log[index - 1]?.version ?? 0;
    if (version !== previous + 1) yield `version ${version} follows ${previous} in the log`;
  }
  yield* auditStages(log).early;

  const versions = firsts(delivered).map(({ version }) => version);
  for (const [index, version] of versions.entries()) {
    const previous = versions[index - 1] ?? 0;
    if (version < previous) yield `version ${version} first came after ${previous} on the topic`;
  }
}

function* divergences({ live, replayed }: History) {
  for (const table of Object.keys({ ...live.tables, ...replayed.tables })) {
    if (live.tables[table] !== replayed.tables[table]) yield `the table ${table} differs`;
  }
  if (!isDeepStrictEqual(live.answers, replayed.answers)) yield 'recall answers differently';
  const [before, after] = [live, replayed].map(({ index }) =>
    index.map(({ id, digest }) => [id, digest]),
  );
  if (!isDeepStrictEqual(before, after)) yield "the index's documents differ";
  yield* drift(live, 'the live index');
  yield* drift(replayed, 'the rebuilt index');
}

function* drift({ documents, index }: Projections, which: string) {
  const versionsOf = (all: Projections['documents']) =>
    new Map(all.map(({ id, version }) => [id, version]));
  const [due, held] = [versionsOf(documents), versionsOf(index)];
  for (const id of new Set([...due.keys(), ...held.keys()])) {
    if (due.get(id) === held.get(id)) continue;
    yield `${id} is at version ${held.get(id)} in ${which}, and ${due.get(id)} in the store`;
  }
}

function runsIn(log: History['log'], step: 'requested' | 'completed') {
  return log.flatMap(({ type, data }) =>
    type === `consolidation.${step}` ? (data.consolidationId ?? []) : [],
  );
}

function repeatsIn(items: string[]) {
  return new Set(items.filter((item, index) => items.indexOf(item) !== index));
}

function firsts<Item extends { id: string }>(items: Item[]) {
  const seen = new Set<string>();
  return items.filter(({ id }) => !seen.has(id) && seen.add(id));
}
