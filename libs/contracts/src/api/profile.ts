import { z } from 'zod';
import { StageName } from '../events/work.js';
import { ProfileId } from '../ids.js';
import { Metadata, PartOrigin } from '../vocabulary.js';
import { Timestamp } from './fields.js';

const Count = z.number().int();

export const Profile = z.object({
  id: ProfileId.nullable().describe('Null until its first write.'),
  counts: z.object({
    sessions: Count,
    messages: Count,
    memories: Count,
    active: Count.default(0).describe('Of the memories.'),
    events: Count,
  }),
  firstSaidAt: Timestamp.optional().describe('Of its earliest message, if it has any.'),
});
export type Profile = z.infer<typeof Profile>;

export const Session = z.object({
  id: z.string(),
  messages: Count,
  startedAt: Timestamp,
  endedAt: Timestamp,
});
export type Session = z.infer<typeof Session>;

export const Message = z.object({
  id: z.string().describe("The caller's id, where one was given."),
  role: z.string(),
  name: z.string().nullable(),
  origin: PartOrigin,
  content: z.string(),
  timestamp: Timestamp,
  timeAssumed: z.boolean(),
  revised: z.boolean().describe('True when a later message has its id and other content.'),
  outdated: z.boolean(),
  metadata: Metadata,
});
export type Message = z.infer<typeof Message>;

/** CloudEvents 1.0 in its JSON form, with two extension attributes. */
export const CloudEvent = z.object({
  specversion: z.literal('1.0'),
  id: z.uuid(),
  source: z.string(),
  type: z.string(),
  time: Timestamp,
  datacontenttype: z.literal('application/json'),
  version: Count.describe("Its number in the profile's stream."),
  schemaversion: Count,
  data: z.record(z.string(), z.unknown()),
});
export type CloudEvent = z.infer<typeof CloudEvent>;

export const Rebuilt = z.object({ profiles: Count, events: Count });
export type Rebuilt = z.infer<typeof Rebuilt>;

const ModelHealth = z.object({
  model: z.string(),
  status: z.enum(['loading', 'ready', 'unavailable']),
  reason: z.string().optional(),
});

export const Health = z.object({
  status: z.enum(['ok', 'degraded']),
  embedding: ModelHealth,
  reranking: ModelHealth.optional(),
  languageModel: z.string().nullable(),
  backlog: z.object({
    pendingIngestions: Count,
    oldestPendingSeconds: z.number(),
    failedWork: Count,
    dueProfiles: z.partialRecord(StageName, Count),
  }),
});
export type Health = z.infer<typeof Health>;
