import { z } from 'zod';
import { ActId, ConsolidationId, ContentId, MemoryId } from '../ids.js';
import { LinkKind, SupersededReason } from '../vocabulary.js';
import { defineEvent } from './define.js';

export const ActKind = z.enum([
  'merged',
  'linked',
  'settled',
  'flagged',
  'expired',
  'archived',
  'distilled',
  'reflected',
  'procedure',
  'attempt',
]);
export type ActKind = z.infer<typeof ActKind>;

/** Its time ran out, later words say that it is done, or a caller does. */
export const ExpiryReason = z.enum(['time', 'done', 'completed']);
export const ArchiveReason = z.enum(['weak', 'budget']);
export type ArchiveReason = z.infer<typeof ArchiveReason>;

// A backfill or an erasure can change which assertions make a memory, and so its id. These events
// therefore mark the assertions, and hold of a memory for as long as all of its own are marked.
const subject = { memoryId: MemoryId, assertionIds: z.array(MemoryId) };
/** The assertions of the other memory that is concerned, if there is one. */
const otherIds = z.array(MemoryId);
const act = { actId: ActId, consolidationId: ConsolidationId.nullable(), ...subject };

export const MemoryForgotten = defineEvent('memory.forgotten', subject);
export const MemoryRestored = defineEvent('memory.restored', subject);

export const MemoryExpired = defineEvent('memory.expired', {
  ...act,
  otherIds,
  reason: ExpiryReason,
  at: z.number(),
});
export const MemoryArchived = defineEvent('memory.archived', { ...act, reason: ArchiveReason });

/** It says what the other does, which takes over its sources. */
export const MemoryMerged = defineEvent('memory.merged', { ...act, otherIds });

/** It names only the two assertions whose words were read, and goes with either. */
export const MemoryLinked = defineEvent('memory.linked', {
  ...act,
  otherIds,
  kind: LinkKind,
  contentId: ContentId,
});

export const MemoryContradicted = defineEvent('memory.contradicted', {
  ...act,
  otherIds,
  /** Why it gives way to the other. Null if both stand, flagged. */
  reason: SupersededReason.exclude(['edited', 'merged']).nullable(),
  at: z.number(),
});

export const ActUndone = defineEvent('act.undone', {
  actId: ActId,
  kind: ActKind,
  ...subject,
  otherIds,
});

/** What recalls have served since the last consolidation. */
export const MemoriesServed = defineEvent('memories.served', {
  assertionIds: z.array(MemoryId),
  at: z.number(),
});
