import { z } from 'zod';
import { CalendarDate, MemoryId, MemoryType, MessageId, Moment } from '#contracts';
import { Origin, PartOrigin, SessionId } from '#contracts';
import type { Entry } from '../holdings.js';

/** An entry as a search reads it back. */
export interface Card extends Entry {
  readonly vectorFields: readonly string[];
}

const Place = z.object({ messageId: MessageId, sessionId: SessionId, position: z.number() });

const Text = z.object({
  said: Moment,
  length: z.number(),
  fingerprint: z.number(),
  cues: z.object({
    asks: z.boolean(),
    onlyAsks: z.boolean(),
    firstPerson: z.boolean(),
    mentionsTime: z.boolean(),
    mentionsNumber: z.boolean(),
    mentionsName: z.boolean(),
  }),
  /** An index may hold cards that were written without them. */
  entities: z.array(z.string()).default([]),
});

export const Card: z.ZodType<Card> = z.object({
  features: z.discriminatedUnion('kind', [
    Text.extend({
      kind: z.literal('message'),
      id: MessageId,
      origin: PartOrigin,
      place: Place,
      speaker: z.string().nullable(),
      outdatedAt: z.number().nullable(),
    }),
    Text.extend({
      kind: z.literal('memory'),
      id: MemoryId,
      origin: Origin,
      type: MemoryType,
      subject: z.string(),
      importance: z.number(),
      occurredAt: CalendarDate.nullable(),
      sources: z.array(Place),
      usedAt: z.number().optional(),
    }),
  ]),
  bounds: z.object({
    tags: z.array(z.string()),
    from: z.number(),
    to: z.number(),
    validFrom: z.number(),
    validTo: z.number().nullable(),
    expiresAt: z.number().nullable(),
    recordedAt: z.number(),
  }),
  topic: z.string().nullable(),
  vectorFields: z.array(z.string()),
});
