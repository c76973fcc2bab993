import { z } from 'zod';
import { Name, Time, Timestamp } from '../api/fields.js';
import { IngestRequest } from '../api/ingestion.js';

export const CONVERSATION_APPENDED = 'annals.conversation.appended';

export const ConversationData = IngestRequest.extend({ namespace: Name, profile: Name });
export type ConversationData = z.infer<typeof ConversationData>;

/** What a platform publishes. Extension attributes are allowed, and only `traceparent` is read. */
export const ConversationAppended = z.object({
  specversion: z.literal('1.0'),
  type: z.literal(CONVERSATION_APPENDED),
  source: z.string().min(1),
  id: Name.describe("Unique within its source. It stands in for a lone message's own id."),
  time: Time.nullish().describe('For messages without a time of their own.'),
  traceparent: z.string().optional(),
  data: ConversationData,
});
export type ConversationAppended = z.infer<typeof ConversationAppended>;

/** Where a record that cannot be used lies, and why. The record itself is not copied. */
export const ConversationRejected = z.object({
  specversion: z.literal('1.0'),
  type: z.literal('annals.conversation.rejected'),
  source: z.literal('/ingest'),
  id: z.string().describe('TOPIC/PARTITION/OFFSET'),
  time: Timestamp,
  datacontenttype: z.literal('application/json'),
  data: z.object({
    topic: z.string(),
    partition: z.number().int(),
    offset: z.string(),
    reason: z.string(),
  }),
});
export type ConversationRejected = z.infer<typeof ConversationRejected>;
