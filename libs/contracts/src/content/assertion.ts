import { z } from 'zod';
import { MemoryId, MessageId, SessionId } from '../ids.js';
import { CalendarDate, Metadata, Moment, Origin, Producer } from '../vocabulary.js';
import { Classification } from './candidate.js';
import { Derivation } from './derivation.js';

export const CitedMessage = z.object({
  messageId: MessageId,
  sessionId: SessionId,
  position: z.number().int(),
  sessionName: z.string(),
  callerId: z.string().nullable(),
  quote: z.string(),
});
export type CitedMessage = z.infer<typeof CitedMessage>;

/** A verified, classified statement. Memories are folded from these. */
export const AssertionContent = z.object({
  content: z.string(),
  classification: Classification,
  chain: z.string(),
  occurredAt: CalendarDate.nullable(),
  /** The message that makes the claim, then any that it leans on. */
  sources: z.tuple([CitedMessage], CitedMessage),
  /** How far into the first source its quotation begins, from 0 up to but not including 1. */
  offset: z.number(),
  said: Moment,
  timeAssumed: z.boolean(),
  origin: Origin,
  speaker: z.string().nullable(),
  metadata: Metadata,
  pinned: z.boolean(),
  expiresAt: z.number().nullable(),
  amends: MemoryId.nullable(),
  extractedBy: Producer,
  classifiedBy: Producer,
  derivation: Derivation.optional(),
});
export type AssertionContent = z.infer<typeof AssertionContent>;
