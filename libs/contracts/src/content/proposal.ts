import { z } from 'zod';
import { MemoryId } from '../ids.js';
import { MemoryType, Origin } from '../vocabulary.js';
import { Candidate } from './candidate.js';
import { Derivation } from './derivation.js';

/** What a caller of `remember`, or of an edit, has settled. The classifier fills in the rest. */
export const Given = z.object({
  type: MemoryType.optional(),
  topicKey: z.string().optional(),
  importance: z.number().optional(),
  expiresAt: z.number().nullable().optional(),
  pinned: z.boolean().optional(),
  /** Of an edit that leaves the words as they were, which are then still their author's. */
  origin: Origin.optional(),
  amends: z.object({ memoryId: MemoryId, chain: z.string() }).optional(),
});
export type Given = z.infer<typeof Given>;

export const ProposalContent = z.object({
  candidate: Candidate,
  given: Given.nullable(),
  /** With the chain that it is to join, and a time after that chain's last. */
  derivation: Derivation.extend({ chain: z.string(), at: z.number() }).optional(),
});
export type ProposalContent = z.infer<typeof ProposalContent>;

export const VerdictContent = z.object({ reason: z.string(), corrected: Candidate.nullable() });
export type VerdictContent = z.infer<typeof VerdictContent>;

/** An error or an anomaly. It may repeat what a user or a model wrote, so it is personal text. */
export const NoteContent = z.object({ text: z.string() });
export type NoteContent = z.infer<typeof NoteContent>;
