import { z } from 'zod';
import { MessageId } from '../ids.js';
import { CalendarDate, Check, MemoryType } from '../vocabulary.js';

export const Citation = z.object({ messageId: MessageId, quote: z.string() });
export type Citation = z.infer<typeof Citation>;

/** Where a statement belongs among the others, and what it does to them. */
export const Classification = z.object({
  type: MemoryType,
  /** Whom or what it is about. An unnamed human speaker is `user`. */
  subject: z.string(),
  /** The attribute, without the subject: `residence`, `car.colour`. */
  topicKey: z.string(),
  /** The value in a normal form, equal for repeats. Null only on a denial of any value at all. */
  value: z.string().nullable(),
  /** True when this value leaves no room for another under the topic. */
  exclusive: z.boolean(),
  /** `denies` says that the value does not hold, or holds no more. */
  stance: z.enum(['affirms', 'denies']),
  /** A value that this one takes the place of, under a topic that may hold many. */
  replaces: z.string().nullable(),
  /** True when what it displaces was a mistake, and never held. */
  corrects: z.boolean(),
  /** When it began to hold, in epoch milliseconds, if the words say; else when it was said. */
  heldFrom: z.number().nullable(),
  entities: z.array(z.string()),
  keywords: z.array(z.string()),
  questions: z.array(z.string()),
  importance: z.number().min(0).max(1),
});
export type Classification = z.infer<typeof Classification>;

/** A statement that may become a memory, if its citations bear it out. */
export const Candidate = z.object({
  content: z.string(),
  subject: z.string(),
  type: MemoryType,
  occurredAt: CalendarDate.nullable(),
  citations: z.array(Citation),
  /** Given when whoever proposed it had to work it out anyway. */
  classification: Classification.optional(),
});
export type Candidate = z.infer<typeof Candidate>;

export const Verdict = z.discriminatedUnion('outcome', [
  z.object({ outcome: z.literal('pass') }),
  z.object({
    outcome: z.literal('correct'),
    check: Check,
    reason: z.string(),
    corrected: Candidate,
  }),
  z.object({ outcome: z.literal('drop'), check: Check, reason: z.string() }),
]);
export type Verdict = z.infer<typeof Verdict>;
