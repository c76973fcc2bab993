import { z } from 'zod';
import { KeyId, KeyScope } from '../events/control.js';
import { ProfileId } from '../ids.js';
import { Name, PageQuery, Time, Timestamp, TimeUntil } from './fields.js';

export * from './patch.js';

export const KeyRequest = z.strictObject({
  scopes: z.array(KeyScope).min(1, 'must name read, write or admin'),
  profiles: z
    .array(Name)
    .min(1, 'must name a profile: leave it out for a key to all of them')
    .max(1000)
    .optional(),
  label: Name.optional().describe('Kept, encrypted, until the key is revoked.'),
  expiresAt: Time.optional(),
});
export type KeyRequest = z.infer<typeof KeyRequest>;

export const ApiKey = z
  .object({
    id: KeyId,
    label: z.string().nullable(),
    scopes: z.array(KeyScope),
    profiles: z
      .array(ProfileId.nullable())
      .nullable()
      .describe('Null for all. Else the id of each, or null for one that does not exist.'),
    createdAt: Timestamp,
    expiresAt: Timestamp.nullable(),
    revokedAt: Timestamp.nullable(),
  })
  .meta({ id: 'ApiKey' });
export type ApiKey = z.infer<typeof ApiKey>;

export const NewKey = ApiKey.extend({ key: z.string().describe('Shown this once.') });
export type NewKey = z.infer<typeof NewKey>;

export const Actor = z
  .enum(['admin', 'key', 'oidc', 'local', 'anonymous'])
  .describe('"local" is anyone while authentication is off.');
export type Actor = z.infer<typeof Actor>;

export const Identity = z
  .object({
    actor: Actor,
    key: z
      .object({
        id: KeyId,
        namespace: z.string(),
        scopes: z.array(KeyScope),
        profiles: z
          .array(z.string())
          .nullable()
          .describe('Null for all. Else the names of those that exist.'),
      })
      .nullable()
      .describe('Null unless the caller is an API key.'),
  })
  .meta({ id: 'Identity' });
export type Identity = z.infer<typeof Identity>;

export const AuditAction = z.enum(['read', 'write', 'erase', 'manage']);
export type AuditAction = z.infer<typeof AuditAction>;

export const AuditOutcome = z.enum(['done', 'refused', 'failed', 'unknown']);
export type AuditOutcome = z.infer<typeof AuditOutcome>;

/** Ids, kinds, numbers and keyed hashes only. */
export const AuditRecord = z
  .object({
    id: z.uuid(),
    at: Timestamp,
    actor: Actor,
    keyId: KeyId.nullable(),
    subjectHash: z.string().nullable().describe("Of an OIDC token's subject."),
    action: AuditAction,
    method: z.string(),
    route: z.string().describe('The pattern, never the URL.'),
    profileId: ProfileId.nullable(),
    targetId: z.string().nullable().describe('The memory, ingestion, key or erasure in the URL.'),
    resultId: z.string().nullable().describe('The receipt, recall, key or the like in the reply.'),
    outcome: AuditOutcome,
    status: z.int().nullable().describe('Null if it was begun, and no reply is known.'),
    count: z.int().describe('Requests alike in all but their time may share a record.'),
  })
  .meta({ id: 'AuditRecord' });
export type AuditRecord = z.infer<typeof AuditRecord>;

export const AuditQuery = PageQuery.extend({
  actor: Actor.optional(),
  keyId: KeyId.optional(),
  subject: Name.optional().describe("An OIDC token's subject."),
  action: AuditAction.optional(),
  outcome: AuditOutcome.optional(),
  profile: Name.optional().describe('By name, while it exists.'),
  profileId: ProfileId.optional(),
  from: Time.optional(),
  to: TimeUntil.optional(),
  cursor: z
    .string()
    .regex(
      /^\d{1,14}_[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/,
      'must be the nextCursor of an earlier page',
    )
    .optional(),
});
export type AuditQuery = z.infer<typeof AuditQuery>;
