import type { Delivery } from '#bus';
import { ConversationAppended, ConversationData, type Mapping } from '#contracts';
import { formatInstant } from '#domain';
import { type Limits, type ProfilePath, Refusal, validated } from '#http';
import type { Settings } from '#settings';
import { type Conversation, readConversation } from '../incoming.js';
import { cloudEventIn, jsonIn } from './cloud-event.js';
import { mapRecord } from './map-record.js';

/** A record that has been read and is within the limits. */
export interface Inbound {
  readonly delivery: Delivery;
  readonly path: ProfilePath;
  /** What makes it the same record when it comes again. */
  readonly identity: readonly string[];
  readonly conversation: Conversation;
  /** The earlier of its own time and Kafka's. */
  readonly madeAt: number;
  readonly trace: string | undefined;
}

type Event = Omit<ConversationAppended, 'specversion' | 'type'>;

/** Null for a record that its topic's mapping passes over. Throws for one that cannot be used. */
export function readRecord(delivery: Delivery, settings: Settings, limits: Limits): Inbound | null {
  const { ANNALS_MAX_REQUEST_BYTES: maxBytes, ANNALS_MAX_JSON_DEPTH: maxDepth } = settings;
  if ((delivery.value?.length ?? 0) > maxBytes)
    throw new Refusal(413, `It is over the limit of ${maxBytes} bytes (ANNALS_MAX_REQUEST_BYTES).`);
  const binding = settings.ANNALS_INBOUND_TOPICS.find(({ topic }) => topic === delivery.topic);
  const event: Event | null = binding?.mapping
    ? mappedEvent(delivery, binding.mapping, binding.namespaces, maxDepth)
    : validated(ConversationAppended, cloudEventIn(delivery, maxDepth));
  if (!event) return null;

  const { namespace, profile, ...request } = event.data;
  if (binding && !binding.namespaces.includes(namespace)) {
    throw Refusal.ofFields(403, {
      field: 'namespace',
      message: 'is not one that this topic may write (ANNALS_INBOUND_TOPICS)',
    });
  }
  const timestamp = request.timestamp ?? event.time ?? timeOf(delivery);
  const conversation = readConversation({ ...request, timestamp }, limits);
  const [only] = conversation.messages;
  const lendsId = request.messages.length === 1 && only?.id === null;
  limits.names({ namespace, profile, id: lendsId ? event.id : null });
  return {
    delivery,
    path: { namespace, profile },
    identity: [event.source, event.id],
    conversation: lendsId
      ? { ...conversation, messages: [{ ...only, id: event.id }], idLentBy: event.source }
      : conversation,
    madeAt: Math.min(
      ...[event.time, timeOf(delivery)].map((time) => (time ? Date.parse(time) : Infinity)),
    ),
    trace: event.traceparent ?? delivery.headers.get('traceparent'),
  };
}

/** Known by its position. The time tells it from its successor in a topic that was made again. */
function mappedEvent(
  delivery: Delivery,
  mapping: Mapping,
  namespaces: readonly string[],
  maxDepth: number,
): Event | null {
  const { topic, partition, offset, timestamp, value } = delivery;
  const body = mapRecord(mapping, delivery, jsonIn(value, maxDepth));
  if (!body) return null;
  const data = validated(ConversationData, { namespace: namespaces[0], ...body });
  return { source: topic, id: `${partition}-${offset}-${timestamp}`, data };
}

function timeOf({ timestamp }: Delivery): string | undefined {
  return timestamp > 0 && timestamp < Date.parse('9999-01-01')
    ? formatInstant(timestamp)
    : undefined;
}
