import { z } from 'zod';
import { ErasureId, MemoryId } from '../ids.js';
import { defineEvent } from './define.js';

/** The keyed hashes by which an erased message is known if it is sent again. */
export const Tombstone = z.object({ key: z.guid().nullable(), fingerprint: z.guid() });
export type Tombstone = z.infer<typeof Tombstone>;

/** Only this makes content erased. A large erasure is several, in one commit. */
export const ContentErased = defineEvent('content.erased', {
  erasureId: ErasureId,
  /** The vault rows that were deleted. */
  ids: z.array(z.uuid()),
  tombstones: z.array(Tombstone),
  /** The memories that are no more. */
  memoryIds: z.array(MemoryId),
  /** Those that live on from other evidence, with a new id if the first of it was erased. */
  kept: z.array(z.object({ id: MemoryId, formerId: MemoryId })),
});

export const ConsentChanged = defineEvent('consent.changed', { granted: z.boolean() });
