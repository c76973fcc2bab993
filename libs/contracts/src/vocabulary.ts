import { z } from 'zod';

export const MemoryType = z.enum(['fact', 'event', 'instruction', 'task']);
export type MemoryType = z.infer<typeof MemoryType>;

export const MemoryStatus = z.enum([
  'active',
  'superseded',
  'forgotten',
  'expired',
  'archived',
  'quarantined',
]);
export type MemoryStatus = z.infer<typeof MemoryStatus>;

/** Where a memory came from. */
export const Origin = z.enum(['human', 'assistant', 'tool', 'remembered', 'imported', 'derived']);
export type Origin = z.infer<typeof Origin>;

/** Who or what wrote one part of a message. */
export const PartOrigin = z.enum([
  'human',
  'assistant',
  'tool',
  'remembered',
  'system',
  'reasoning',
  'summary',
  'injected',
  'scratchpad',
]);
export type PartOrigin = z.infer<typeof PartOrigin>;

/**
 * Why a memory gave way: the value changed, it ended, it was a mistake, a caller edited it, a more
 * trusted source says otherwise, or it was a duplicate.
 */
export const SupersededReason = z.enum([
  'changed',
  'ended',
  'corrected',
  'edited',
  'outranked',
  'merged',
]);
export type SupersededReason = z.infer<typeof SupersededReason>;

/** One memory leads to what the other is about; they name one entity; they share a theme. */
export const LinkKind = z.enum(['chain', 'entity', 'theme']);
export type LinkKind = z.infer<typeof LinkKind>;

/** The eight checks that a language model is asked to make, and code makes as far as it can. */
export const MeaningCheck = z.enum([
  'entity',
  'object',
  'location',
  'time',
  'organisation',
  'completeness',
  'relation',
  'inference',
]);
export type MeaningCheck = z.infer<typeof MeaningCheck>;

export const Check = z.enum([
  'quotation',
  'evidence',
  'number',
  'polarity',
  ...MeaningCheck.options,
]);
export type Check = z.infer<typeof Check>;

export const ThinkingLevel = z.enum(['low', 'medium', 'high']);
export type ThinkingLevel = z.infer<typeof ThinkingLevel>;

/** An instant in epoch milliseconds, with the UTC offset of the person who lived it. */
export const Moment = z.object({ at: z.number(), offsetMinutes: z.number().int() });
export type Moment = z.infer<typeof Moment>;

/** A calendar date at the precision that the words gave: `2023`, `2023-05` or `2023-05-07`. */
export const CalendarDate = z.string().regex(/^\d{4}(-\d{2}(-\d{2})?)?$/);
export type CalendarDate = z.infer<typeof CalendarDate>;

export const Metadata = z.record(z.string(), z.union([z.string(), z.number(), z.boolean()]));
export type Metadata = z.infer<typeof Metadata>;

/** What made a derived thing: a model and its prompt, or `rules` and their version. */
export const Producer = z.object({ model: z.string(), prompt: z.string() });
export type Producer = z.infer<typeof Producer>;

export const Usage = z.object({
  calls: z.number().int(),
  inputTokens: z.number().int(),
  outputTokens: z.number().int(),
});
export type Usage = z.infer<typeof Usage>;
