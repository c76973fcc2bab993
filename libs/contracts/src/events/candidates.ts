import { z } from 'zod';
import { CandidateId, ContentId, IngestionId, MessageId } from '../ids.js';
import { Check, Producer, Usage } from '../vocabulary.js';
import { defineEvent, Version } from './define.js';

/** A stretch of one message's text. */
export const Passage = z.object({ messageId: MessageId, from: z.number(), to: z.number() });
export type Passage = z.infer<typeof Passage>;

const step = { ingestionId: IngestionId, producer: Producer, usage: Usage };

export const CandidatesProposed = defineEvent('candidates.proposed', {
  ...step,
  /** The event that this answers. Null when a caller or the consolidator proposed it. */
  of: Version.nullable(),
  /** The consolidator's, which unlike a caller's must be verified. */
  derived: z.literal(true).optional(),
  candidates: z.array(CandidateId),
  /** The checkpoint: what is still to be read of that event's messages. */
  unread: z.array(Passage),
  failure: z.object({ passages: z.array(Passage), errorId: ContentId }).nullable(),
});

export const VerdictEntry = z.object({
  candidateId: CandidateId,
  outcome: z.enum(['pass', 'correct', 'drop']),
  check: Check.nullable(),
  reasonId: ContentId.nullable(),
});
export type VerdictEntry = z.infer<typeof VerdictEntry>;

export const CandidatesVerified = defineEvent('candidates.verified', {
  ...step,
  of: Version,
  proposedBy: Producer,
  verdicts: z.array(VerdictEntry),
});

export const CandidatesCommitted = defineEvent('candidates.committed', {
  ...step,
  of: Version,
  anomalyId: ContentId.nullable(),
});
