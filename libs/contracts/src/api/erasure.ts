import { z } from 'zod';
import { Tombstone } from '../events/erasure.js';
import { ErasureId, MemoryId, NamespaceId, ProfileId } from '../ids.js';
import { Timestamp } from './fields.js';

export const ErasureScope = z.enum([
  'memory',
  'message',
  'session',
  'speaker',
  'retention',
  'profile',
  'namespace',
]);
export type ErasureScope = z.infer<typeof ErasureScope>;

const Count = z.number().int();

export const ErasedCounts = z.object({
  profiles: Count,
  sessions: Count,
  messages: Count,
  memories: Count,
});
export type ErasedCounts = z.infer<typeof ErasedCounts>;

/** It holds only Annals' own ids, so it may be kept as proof. */
export const Receipt = z
  .object({
    id: ErasureId,
    scope: ErasureScope,
    profileId: ProfileId.nullable(),
    erasedAt: Timestamp,
    erased: ErasedCounts,
    lost: z
      .array(MemoryId)
      .describe('The memories that went, asked for or not. Not listed for a whole profile.'),
    kept: z
      .array(z.object({ id: MemoryId, formerId: MemoryId }))
      .describe('Memories that lost evidence, and live on from the rest.'),
    pending: z
      .array(z.enum(['index', 'ledger']))
      .describe('What has yet to catch up. Nothing erased is served meanwhile.'),
  })
  .meta({ id: 'Receipt' });
export type Receipt = z.infer<typeof Receipt>;

export const Consent = z.strictObject({ granted: z.boolean() });
export type Consent = z.infer<typeof Consent>;

/** A line of the ledger: ids, hashes and a time. A large erasure is several. */
export const LedgerEntry = z.object({
  format: z.literal(1),
  id: ErasureId,
  part: Count,
  scope: ErasureScope,
  erasedAt: Timestamp,
  namespaceId: NamespaceId,
  profileId: ProfileId.nullable(),
  /** Of the profile's or the namespace's name, when all of it went. */
  nameHash: z.guid().nullable(),
  ids: z.array(z.uuid()),
  tombstones: z.array(Tombstone),
});
export type LedgerEntry = z.infer<typeof LedgerEntry>;
