import { z } from 'zod';
import { AnalyticsEnvelope, AnalyticsFact } from './analytics.js';
import { ConversationAppended, ConversationData, ConversationRejected } from './conversations.js';

const BINARY: string = 'conversation.appended.binary';

/** Readers are held to no more than the fields that they know, so that fields can be added. */
function jsonSchemaOf(schema: z.ZodType): object {
  return z.toJSONSchema(schema, { target: 'draft-7', io: 'input' });
}

const ANALYTICS: Record<string, z.ZodType> = Object.fromEntries(
  AnalyticsFact.options.map(({ shape, description = '' }) => [
    shape.type.value,
    AnalyticsEnvelope.extend(shape).describe(description),
  ]),
);

const EVENTS: Record<string, z.ZodType> = {
  'conversation.appended': ConversationAppended.describe(
    'Messages for a profile, in structured mode.',
  ),
  'conversation.rejected': ConversationRejected.describe('An inbound record cannot be used.'),
  ...ANALYTICS,
};

/** A JSON Schema for each event on a public topic, by its name. */
export function eventSchemas(): Record<string, object> {
  return Object.fromEntries(
    Object.entries(EVENTS).map(([name, schema]) => [name, jsonSchemaOf(schema)]),
  );
}

/** The public topics, from Annals' side. */
export function asyncApi(prefix: string, version: string): object {
  const channels = {
    conversations: ['receive', 'conversation.appended', BINARY],
    'conversations.rejected': ['send', 'conversation.rejected'],
    memories: ['send', ...Object.keys(ANALYTICS)],
  };
  const eachChannel = (
    describe: (name: string, action: string, messages: string[]) => object,
  ): object =>
    Object.fromEntries(
      Object.entries(channels).map(([name, [action = '', ...messages]]) => [
        name,
        describe(name, action, messages),
      ]),
    );
  return {
    asyncapi: '3.0.0',
    info: {
      title: 'Annals',
      version,
      description: 'CloudEvents 1.0 over Kafka, each delivered at least once.',
    },
    defaultContentType: 'application/cloudevents+json',
    channels: eachChannel((name, _, messages) => ({
      address: `${prefix}.${name}`,
      messages: Object.fromEntries(
        messages.map((each) => [each, { $ref: `#/components/messages/${each}` }]),
      ),
    })),
    operations: eachChannel((name, action) => ({
      action,
      channel: { $ref: `#/channels/${name}` },
    })),
    components: { messages: { ...structuredMessages(), [BINARY]: binaryMessage() } },
  };
}

function structuredMessages(): object {
  return Object.fromEntries(
    Object.entries(EVENTS).map(([name, schema]) => [
      name,
      { name, summary: schema.description, payload: jsonSchemaOf(schema) },
    ]),
  );
}

function binaryMessage(): object {
  const { specversion, type, source, id, time } = ConversationAppended.shape;
  const headers = z.object({
    ce_specversion: specversion,
    ce_type: type,
    ce_source: source,
    ce_id: id,
    ce_time: time,
  });
  return {
    name: BINARY,
    summary: 'Messages for a profile, in binary mode.',
    contentType: 'application/json',
    headers: jsonSchemaOf(headers),
    payload: jsonSchemaOf(ConversationData),
  };
}
