import { z } from 'zod';
import { IngestionStatus, WorkStage } from '../events/work.js';
import { IngestionId } from '../ids.js';
import { Fraction, keyed, Name, Scalar, Time } from './fields.js';

export const DEFAULT_SESSION: string = 'default';

export const IngestRequest = z.strictObject({
  messages: z
    .array(z.unknown())
    .describe('Chat Completions messages. Each may also have an id, a name and a timestamp.'),
  sessionId: Name.default(DEFAULT_SESSION),
  format: z.enum(['chat-completions', 'openai']).optional(),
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
