import { z } from 'zod';
import { MemoryId } from '../ids.js';
import {
  CalendarDate,
  LinkKind,
  MemoryStatus,
  MemoryType,
  Metadata,
  Origin,
  Producer,
  SupersededReason,
} from '../vocabulary.js';
import {
  Fraction,
  keyed,
  Name,
  PageQuery,
  Scalar,
  Text,
  Time,
  Timestamp,
  TimeUntil,
} from './fields.js';
import { DEFAULT_SESSION } from './ingestion.js';

export const Source = z
  .object({
    sessionId: z.string(),
    messageId: z.string().describe("The caller's id, where one was given."),
    quote: z.string(),
  })
  .meta({ id: 'Source' });
export type Source = z.infer<typeof Source>;

export const Memory = z
  .object({
    id: MemoryId,
    type: MemoryType,
    content: z.string(),
    subject: z.string(),
    speaker: z.string().nullable(),
    topicKey: z.string(),
    importance: Fraction,
    confidence: Fraction,
    strength: Fraction,
    origin: Origin,
    pinned: z.boolean(),
    metadata: Metadata,
    status: MemoryStatus,
    quarantineReason: z.string().nullable().default(null),
    conflictsWith: z
      .array(MemoryId)
      .default([])
      .describe('The memories that contradict it, where neither has simply followed the other.'),
    supersededBy: MemoryId.nullable(),
    supersededReason: SupersededReason.nullable(),
    saidAt: Timestamp,
    timeAssumed: z.boolean().describe('True when no time came with the words.'),
    validFrom: Timestamp,
    validTo: Timestamp.nullable(),
    occurredAt: CalendarDate.nullable(),
    recordedAt: Timestamp,
    expiresAt: Timestamp.nullable(),
    usedAt: Timestamp.nullable()
      .default(null)
      .describe('When it was last reported used, or restored.'),
    derivedFrom: z
      .array(MemoryId)
      .default([])
      .describe('The memories that a derived one rests on.'),
    extractedBy: Producer,
    classifiedBy: Producer,
    links: z.array(
      z.object({
        memoryId: MemoryId,
        kind: LinkKind,
        via: z.string().describe('What they share.'),
      }),
    ),
    context: z.array(z.string()).default([]).describe('What linked memories add to it.'),
    sources: z.array(Source),
  })
  .meta({ id: 'Memory' });
export type Memory = z.infer<typeof Memory>;

export const History = z.object({ items: z.array(Memory) });
export type History = z.infer<typeof History>;

export const RememberRequest = z.strictObject({
  content: Text,
  type: MemoryType.optional(),
  topicKey: Name.optional().describe('A later memory with this key supersedes this one.'),
  timestamp: Time.optional(),
  importance: Fraction.optional(),
  expiresAt: Time.nullable().optional(),
  pinned: z.boolean().optional(),
  sessionId: Name.default(DEFAULT_SESSION),
  metadata: keyed(Scalar).default({}),
});
export type RememberRequest = z.infer<typeof RememberRequest>;

/** What is left out stays as it was. */
export const EditRequest = RememberRequest.extend({ sessionId: Name, metadata: keyed(Scalar) })
  .omit({ topicKey: true })
  .partial()
  .refine((edit) => Object.keys(edit).length > 0, 'give at least one field to change');
export type EditRequest = z.infer<typeof EditRequest>;

const Values = z.union([z.string().transform((value) => [value]), z.array(z.string())]);

export const MemoriesQuery = PageQuery.extend({
  q: Text.optional().describe('Words to search for. The best matches come first.'),
  type: MemoryType.optional(),
  status: z
    .enum([...MemoryStatus.options, 'all'])
    .optional()
    .describe('By default active; with asOf, whatever held then; with conflicting=true, all.'),
  conflicting: z
    .stringbool()
    .optional()
    .describe('Only those with a conflict, or only those without.'),
  topicKey: Name.optional(),
  sessionId: Name.optional(),
  asOf: TimeUntil.optional(),
  metadata: keyed(Values).optional().describe('Written as metadata.KEY=value.'),
});
export type MemoriesQuery = z.infer<typeof MemoriesQuery>;
