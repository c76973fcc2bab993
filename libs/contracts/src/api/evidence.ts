import { z } from 'zod';
import { VerdictEntry } from '../events/candidates.js';
import { CandidateId } from '../ids.js';
import { Check, Origin, Producer } from '../vocabulary.js';
import { PageQuery, Timestamp } from './fields.js';
import { Message } from './profile.js';

/** A candidate, with what the verifier made of it. Text that has been erased is null. */
export const Ruling = z
  .object({
    candidateId: CandidateId,
    content: z.string().nullable().describe('As it was proposed.'),
    quotes: z.array(z.string()),
    outcome: VerdictEntry.shape.outcome,
    check: Check.nullable().describe('The first that failed.'),
    reason: z.string().nullable(),
    corrected: z.string().nullable(),
    proposedBy: Producer,
    verifiedBy: Producer,
  })
  .meta({ id: 'Ruling' });
export type Ruling = z.infer<typeof Ruling>;

export const CandidatesQuery = PageQuery.extend({ outcome: Ruling.shape.outcome.optional() });
export type CandidatesQuery = z.infer<typeof CandidatesQuery>;

export const Excerpt = z.object({
  sessionId: z.string(),
  messages: z.array(
    Message.extend({ quotes: z.array(z.string()).describe('The words of it that are cited.') }),
  ),
});
export type Excerpt = z.infer<typeof Excerpt>;

/** One time that a memory was said. */
export const Evidence = z
  .object({
    id: z.uuid(),
    content: z.string(),
    origin: Origin,
    saidAt: Timestamp,
    verdict: Ruling.nullable().describe('Null for a passage that was quarantined as it came in.'),
    excerpts: z.array(Excerpt).describe('The cited messages, among their neighbours.'),
  })
  .meta({ id: 'Evidence' });
export type Evidence = z.infer<typeof Evidence>;

export const EvidenceQuery = PageQuery.extend({
  limit: z.coerce.number().int().min(1).max(20).default(5),
  around: z.coerce.number().int().min(0).max(10).default(2).describe('Messages on either side.'),
});
export type EvidenceQuery = z.infer<typeof EvidenceQuery>;
