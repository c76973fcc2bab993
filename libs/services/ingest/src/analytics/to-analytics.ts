import { type Outgoing, STRUCTURED_CLOUD_EVENT } from '#bus';
import {
  ANALYTICS_SCHEMA_VERSION,
  type AnalyticsEvent,
  AnalyticsFact,
  type Metadata,
  type RecordedEvent,
} from '#contracts';
import { formatInstant, groupBy } from '#domain';
import type { Erasure, FeedEvent, FeedRecall } from '#store';

const BOOKKEEPING: readonly RecordedEvent['type'][] = [
  'statement.remembered',
  'scratchpad.written',
  'vectors.stored',
  'vectors.deferred',
  'memories.served',
];

/** Null for the events that are only Annals' own bookkeeping. */
export function analyticsOfEvent(entry: FeedEvent, metadata: Metadata): AnalyticsEvent | null {
  const { event, acceptedAt } = entry;
  const { id, type, version, recordedAt } = event;
  if (BOOKKEEPING.includes(type)) return null;
  // Each process has its own clock.
  const latencyMs = Math.max(0, recordedAt - (acceptedAt ?? recordedAt));
  const data = { ...event.data, ...summaryOf(event), latencyMs, metadata };
  return { ...envelopeOf(id, recordedAt, entry), version, ...AnalyticsFact.parse({ type, data }) };
}

export function analyticsOfRecall(recall: FeedRecall): AnalyticsEvent {
  const data = { ...recall.data, latencyMs: recall.data.milliseconds };
  return {
    ...envelopeOf(recall.id, recall.recordedAt.getTime(), recall),
    ...AnalyticsFact.parse({ type: 'recall.served', data }),
  };
}

/** None where no profile was touched. A namespace's erasure is one of these for each of its own. */
export function analyticsOfErasure(erasure: Erasure): AnalyticsEvent[] {
  const { id, erasedAt, namespace, namespaceId, profileId, scope, counts } = erasure;
  if (profileId === null) return [];
  const envelope = envelopeOf(id, erasedAt.getTime(), {
    namespace: namespace ?? namespaceId,
    profileId,
  });
  return [{ ...envelope, type: 'erasure.completed', data: { scope, erased: counts } }];
}

/** Counts in place of lists, which may be longer than a Kafka record. */
function summaryOf({ type, data }: RecordedEvent): object {
  if (type === 'conversation.ingested') return { messages: data.messages.length };
  if ('otherIds' in data) return { otherId: data.otherIds[0] };
  if (type === 'candidates.committed') return data.producer;
  if (type === 'candidates.proposed')
    return { ...data.producer, candidates: data.candidates.length, failed: data.failure !== null };
  if (type !== 'candidates.verified') return {};
  const alike = groupBy(data.verdicts, ({ outcome, check }) => `${outcome} ${check ?? ''}`);
  const verdicts = [...alike.values()].map((all) => ({ ...all[0], count: all.length }));
  return { ...data.producer, verdicts };
}

function envelopeOf(
  id: string,
  time: number,
  { namespace, profileId }: Pick<FeedEvent, 'namespace' | 'profileId'>,
): Omit<AnalyticsEvent, 'type' | 'data'> {
  return {
    specversion: '1.0',
    id,
    source: `/profiles/${profileId}`,
    time: formatInstant(time),
    datacontenttype: 'application/json',
    schemaversion: ANALYTICS_SCHEMA_VERSION,
    namespace,
    profile: profileId,
  };
}

export function recordOf(event: AnalyticsEvent): Outgoing {
  return { key: event.profile, value: event, headers: STRUCTURED_CLOUD_EVENT };
}
