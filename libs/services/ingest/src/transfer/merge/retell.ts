import { randomUUID } from 'node:crypto';
import { Event, MemoryId, type MessageEntry, type Producer, type RecordedEvent } from '#contracts';
import {
  concernsIngestion,
  groupBy,
  type IngestionEvent,
  type StandingEvent,
  withIds,
} from '#domain';
import { narrowed, type ProfileTransaction, referencesOf } from '#store';
import { retellFeedback } from '../../feedback/index.js';
import type { ToldEvent } from '../read/archive.js';
import type { Fates } from './fates.js';

const OWN_MODELS: readonly string[] = ['rules', 'caller'];
const OWN_PROMPTS: RegExp =
  /^(verbatim|(rules|checks|signs|extract|detail|verify|classify|consolidate|reflect|procedure)-\d{1,3})$/;

export interface Retelling {
  readonly events: RecordedEvent[];
  /** The ids of the notes that stand in for those that are left out. */
  readonly blankNotes: string[];
}

/**
 * The file's events, as the profile's log will have them. An ingestion comes whole or not at all, so
 * that its work is owed and answered just as it was, with only the content that is new. One that the
 * profile knows comes again only if it has more to give, and then under new ids.
 */
export function retell(
  { key, now, head }: ProfileTransaction,
  told: readonly ToldEvent[],
  fates: Fates,
  known: {
    readonly ingestions: ReadonlySet<string>;
    readonly feedback: ReadonlySet<string>;
    readonly models: readonly string[];
  },
): Retelling {
  const ingestions = chooseIngestions(told.filter(concernsIngestion), fates, known.ingestions);
  const versions = new Map<number, number>();
  const begun = new Set<string>();
  const retelling: Retelling = { events: [], blankNotes: [] };

  const entry = (given: MessageEntry): MessageEntry => ({
    ...given,
    position: fates.places.get(given.id)?.position ?? given.position,
    revises: fates.identities.get(given.id)?.revises ?? false,
  });
  const note = (id: string | null): string | null => {
    if (id === null || fates.fresh.has(id)) return id;
    const blank = randomUUID();
    retelling.blankNotes.push(blank);
    return blank;
  };
  // Events are not encrypted, so a name stays readable only if this deployment might have written it.
  const masked = (name: string): string => `imported-${key.hash('producer', name).slice(0, 8)}`;
  const producer = ({ model, prompt }: Producer): Producer => ({
    model: [...OWN_MODELS, ...known.models].includes(model) ? model : masked(model),
    prompt: OWN_PROMPTS.test(prompt) ? prompt : masked(prompt),
  });
  const changesTo = ({ type, data }: IngestionEvent): object => ({
    ingestionId: ingestions.get(data.ingestionId),
    ...('follows' in data && {
      follows: data.follows.flatMap((id) => (begun.has(id) ? (ingestions.get(id) ?? []) : [])),
    }),
    ...('sessionId' in data && {
      sessionId: fates.sessions.get(data.sessionId)?.id ?? data.sessionId,
    }),
    ...('message' in data && { message: entry(data.message) }),
    ...('messages' in data && { messages: data.messages.map(entry) }),
    ...('of' in data && data.of !== null && { of: versions.get(data.of) }),
    ...('memoryId' in data && { memoryId: fates.idOf(data.memoryId) ?? data.memoryId }),
    ...('by' in data && { by: fates.idOf(data.by) ?? data.by }),
    ...('producer' in data && { producer: producer(data.producer) }),
    ...('proposedBy' in data && { proposedBy: producer(data.proposedBy) }),
    ...('errorId' in data && { errorId: note(data.errorId) }),
    ...('anomalyId' in data && { anomalyId: note(data.anomalyId) }),
    ...(type === 'candidates.proposed' &&
      data.failure && { failure: { ...data.failure, errorId: note(data.failure.errorId) } }),
  });

  const add = (event: Event, id: string, recordedAt: number): number => {
    const version = head.version + retelling.events.length + 1;
    // One that was recorded in the future would outlast the limit on retention.
    retelling.events.push({
      ...event,
      id,
      version,
      recordedAt: Math.max(0, Math.min(recordedAt, now)),
    });
    return version;
  };

  for (const given of told) {
    if (given.type === 'scratchpad.written') {
      const { type, data, id, recordedAt } = given;
      const sessionId = fates.places.get(data.message.id)?.sessionId;
      if (sessionId && fates.fresh.has(data.message.id))
        add({ type, data: { sessionId, message: entry(data.message) } }, id, recordedAt);
      continue;
    }
    if (!concernsIngestion(given)) {
      const event =
        given.type === 'feedback.given'
          ? retellFeedback(given, fates, known.feedback)
          : retellStanding(given, fates);
      if (event) add(event, event.id, event.recordedAt);
      continue;
    }
    const ingestionId = ingestions.get(given.data.ingestionId);
    const event = ingestionId === undefined ? null : narrowed(given, (id) => fates.fresh.has(id));
    if (!event || !concernsIngestion(event) || isOldNews(event, fates)) continue;
    const version = add(
      Event.parse({ type: event.type, data: { ...event.data, ...changesTo(event) } }),
      ingestionId === given.data.ingestionId ? event.id : randomUUID(),
      event.recordedAt,
    );
    versions.set(given.version, version);
    begun.add(given.data.ingestionId);
  }
  return retelling;
}

/** For each ingestion that comes, the id that it comes under. */
function chooseIngestions(
  events: readonly IngestionEvent[],
  fates: Fates,
  known: ReadonlySet<string>,
): Map<string, string> {
  const chosen = new Map<string, string>();
  for (const [id, own] of groupBy(events, ({ data }) => data.ingestionId)) {
    const content = own
      .flatMap(referencesOf)
      .filter(({ type }) => type === 'message' || type === 'assertion');
    const hasNews = content.some((each) => fates.fresh.has(each.id));
    if (hasNews) chosen.set(id, known.has(id) ? randomUUID() : id);
    else if (content.length === 0 && !known.has(id)) chosen.set(id, id);
  }
  return chosen;
}

function isOldNews({ type, data }: IngestionEvent, { fresh, buried }: Fates): boolean {
  if (type !== 'memory.superseded') return false;
  const ids = [data.memoryId, data.by];
  return ids.some((id) => buried.has(id)) || !ids.some((id) => fresh.has(id));
}

/** What has become of a memory that the profile had already is for the profile to say. */
function retellStanding(event: StandingEvent, fates: Fates): StandingEvent | null {
  if (event.type === 'memory.linked' && !fates.fresh.has(event.data.contentId)) return null;
  const left = withIds(
    event,
    (id) => (fates.fresh.has(id) ? id : undefined),
    (id) => MemoryId.safeParse(fates.idOf(id)).data,
  );
  // The profile may have this event's id, for the part of the memory that it had.
  return (
    left &&
    (left.data.assertionIds.length === event.data.assertionIds.length
      ? left
      : { ...left, id: randomUUID() })
  );
}
