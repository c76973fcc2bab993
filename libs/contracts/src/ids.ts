import { z } from 'zod';

export const NamespaceId = z.uuid().brand('NamespaceId');
export type NamespaceId = z.infer<typeof NamespaceId>;

export const ProfileId = z.uuid().brand('ProfileId');
export type ProfileId = z.infer<typeof ProfileId>;

export const SessionId = z.uuid().brand('SessionId');
export type SessionId = z.infer<typeof SessionId>;

export const MessageId = z.uuid().brand('MessageId');
export type MessageId = z.infer<typeof MessageId>;

export const IngestionId = z.uuid().brand('IngestionId');
export type IngestionId = z.infer<typeof IngestionId>;

export const CandidateId = z.uuid().brand('CandidateId');
export type CandidateId = z.infer<typeof CandidateId>;

/** A memory takes the id of the first assertion recorded for it, so both share one brand. */
export const MemoryId = z.uuid().brand('MemoryId');
export type MemoryId = z.infer<typeof MemoryId>;

/** A row of the vault that is nothing else: a reason, an error, a list of vectors. */
export const ContentId = z.uuid().brand('ContentId');
export type ContentId = z.infer<typeof ContentId>;

export const DocumentId = z.union([MessageId, MemoryId]);
export type DocumentId = z.infer<typeof DocumentId>;

export const ErasureId = z.uuid().brand('ErasureId');
export type ErasureId = z.infer<typeof ErasureId>;

export const ConsolidationId = z.uuid().brand('ConsolidationId');
export type ConsolidationId = z.infer<typeof ConsolidationId>;

/** One thing that a consolidation did. */
export const ActId = z.uuid().brand('ActId');
export type ActId = z.infer<typeof ActId>;
