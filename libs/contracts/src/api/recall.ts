import { z } from 'zod';
import { CalendarDate, MemoryType, ThinkingLevel } from '../vocabulary.js';
import { Fraction, keyed, Name, Scalar, Text, Time, Timestamp, TimeUntil } from './fields.js';
import { Source } from './memory.js';

export const Filter = z.strictObject({
  types: z
    .array(z.enum([...MemoryType.options, 'message']))
    .optional()
    .describe('Raw messages are left out unless this lists "message".'),
  sessionId: Name.optional(),
  speaker: Name.optional(),
  metadata: keyed(z.union([Scalar, z.array(Scalar)])).optional(),
  from: Time.optional(),
  to: TimeUntil.optional(),
});
export type Filter = z.infer<typeof Filter>;

export const RecallRequest = z.strictObject({
  query: Text,
  limit: z.number().int().min(1).default(10),
  maxTokens: z.number().int().min(1).optional(),
  thinkingLevel: ThinkingLevel.default('medium'),
  minScore: Fraction.default(0),
  answer: z.boolean().default(false),
  referenceDate: Time.optional().describe('Anchors "last week" and recency, and nothing else.'),
  asOf: TimeUntil.optional().describe('What held at this time, superseded since or not.'),
  knownAt: TimeUntil.optional().describe('What Annals had recorded by this time.'),
  filter: Filter.default({}),
  sessionId: Name.optional().describe('Names the episode, and narrows nothing.'),
  include: z.array(Name).optional().describe('More profiles of this namespace to read.'),
  explain: z.boolean().default(false),
  block: z.boolean().default(false),
});
export type RecallRequest = z.infer<typeof RecallRequest>;

/** As it is sent. What the caller leaves unsaid, the controller may choose. */
export const StatedRecall = RecallRequest.extend({
  limit: RecallRequest.shape.limit.unwrap().optional().meta({ default: 10 }),
  thinkingLevel: ThinkingLevel.optional().meta({ default: 'medium' }),
});
export type StatedRecall = z.infer<typeof StatedRecall>;

export const Result = z
  .object({
    kind: z.enum(['memory', 'message']),
    id: z.uuid(),
    profile: z.string().optional().describe('Where it came from, when `include` is given.'),
    content: z.string(),
    timestamp: Timestamp,
    score: Fraction,
    outdated: z.boolean(),
    type: MemoryType.nullable(),
    speaker: z.string().nullable(),
    origin: z.string(),
    occurredAt: CalendarDate.nullable(),
    sources: z.array(Source),
    explain: z
      .object({
        channels: z.record(z.string(), z.object({ rank: z.number(), score: z.number() })),
        match: z
          .record(z.string(), z.number())
          .optional()
          .describe('Factors, like the adjustments. The product of them all sets the order.'),
        adjustments: z.record(z.string(), z.number()),
      })
      .optional(),
  })
  .meta({ id: 'Result' });
export type Result = z.infer<typeof Result>;

export const Recall = z
  .object({
    id: z.uuid(),
    results: z.array(Result),
    tokens: z.number().int(),
    answer: z.string().optional(),
    answerKind: z
      .enum(['generated', 'excerpt', 'unknown'])
      .optional()
      .describe('Written by a language model, quoted from a result, or not known.'),
    citations: z.array(z.uuid()).optional().describe('The results on which the answer rests.'),
    block: z
      .string()
      .optional()
      .describe('The results as marked text for a prompt. Ingest ignores it when it comes back.'),
    degraded: z.array(z.string()).optional(),
  })
  .meta({ id: 'Recall' });
export type Recall = z.infer<typeof Recall>;
