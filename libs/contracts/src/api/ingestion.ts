import { z } from 'zod';
import { IngestionStatus, WorkStage } from '../events/work.js';
import { IngestionId } from '../ids.js';
import { Fraction, keyed, Name, Scalar, Text, Time, Timestamp } from './fields.js';

export const DEFAULT_SESSION: string = 'default';

export const Format = z.enum([
  'chat-completions',
  'responses',
  'anthropic',
  'ai-sdk-ui',
  'ai-sdk-model',
  'langchain',
  'gemini',
  'gemini-interactions',
  'claude-code',
  'chatgpt',
  'otel',
]);
export type Format = z.infer<typeof Format>;

/** `openai` is Chat Completions, and `ai-sdk` is either of that SDK's two kinds of message. */
export const FormatName = z.enum([...Format.options, 'openai', 'ai-sdk']);
export type FormatName = z.infer<typeof FormatName>;

export const IngestRequest = z.strictObject({
  messages: z
    .union([z.array(z.unknown()), z.looseObject({}).transform((whole): unknown[] => [whole])], {
      error: 'must be a list of messages, or an object that holds them',
    })
    .describe(
      "Messages in any format, each with an optional id, name and timestamp; or a vendor's request, span or exported conversation that holds them.",
    ),
  sessionId: Name.default(DEFAULT_SESSION),
  format: FormatName.optional().describe('Detected when left out.'),
  timestamp: Time.optional().describe('For messages without one.'),
  speaker: Name.optional().describe("For a user's messages without a name."),
  metadata: keyed(Scalar).default({}),
  wait: z.boolean().default(false),
  gather: z
    .boolean()
    .default(true)
    .describe('False has a language model read it now, without waiting for more turns.'),
});
export type IngestRequest = z.infer<typeof IngestRequest>;

const Count = z.number().int();

export const MemoryCounts = z.object({
  created: Count,
  reinforced: Count,
  superseded: Count,
  rejected: Count,
  quarantined: Count,
});
export type MemoryCounts = z.infer<typeof MemoryCounts>;

export const Ingestion = z
  .object({
    id: IngestionId,
    status: IngestionStatus,
    progress: Fraction,
    messages: z.object({ accepted: Count, duplicates: Count, skipped: Count }),
    memories: MemoryCounts,
    errors: z.array(z.object({ stage: WorkStage, message: z.string() })),
  })
  .meta({ id: 'Ingestion' });
export type Ingestion = z.infer<typeof Ingestion>;

const Owed = z.object({ waiting: Count, stopped: Count.describe('Failed or cancelled.') });

export const StagedIngestion = Ingestion.extend({
  acceptedAt: Timestamp,
  stages: z
    .object({ extractor: Owed, verifier: Owed, classifier: Owed, embedder: Owed })
    .describe('What each still owes: messages, candidates, candidates and documents.'),
}).meta({ id: 'StagedIngestion' });
export type StagedIngestion = z.infer<typeof StagedIngestion>;

export const AdoptRequest = z.strictObject({
  items: z.array(
    z.strictObject({
      id: Name.describe('Its id in the other system. It is unique within its session.'),
      content: Text,
      sessionId: Name.default(DEFAULT_SESSION),
      speaker: Name.optional(),
      timestamp: Time.optional(),
      expiresAt: Time.optional(),
      metadata: keyed(Scalar).default({}),
    }),
  ),
});
export type AdoptRequest = z.infer<typeof AdoptRequest>;
