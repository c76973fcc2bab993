import { z } from 'zod';
import { NamespaceId, ProfileId } from '../ids.js';
import { ControllerSettings } from './controller.js';
import { Name, PageQuery } from './fields.js';
import { LifecycleSettings, RetentionDays } from './lifecycle.js';
import { patchOf } from './patch.js';
import { Policy } from './policy.js';
import { Profile } from './profile.js';

const limit = (least: number, description: string): z.ZodDefault<z.ZodNullable<z.ZodInt32>> =>
  z.int32().min(least).nullable().default(null).describe(description);

export const NamespaceLimits = z.strictObject({
  requestsPerMinute: limit(1, 'To its profiles. Erasure and consent are never limited.'),
  messagesPerMinute: limit(1, 'By HTTP and by Kafka together.'),
  maxProfiles: limit(0, 'How many profiles it may have.'),
  maxMessages: limit(0, 'How many messages it may store.'),
});
export type NamespaceLimits = z.infer<typeof NamespaceLimits>;

export const NamespaceSettings = z.strictObject({
  policy: Policy,
  guidance: z
    .string()
    .max(8192)
    .nullable()
    .default(null)
    .describe('What to keep and what never to.'),
  consent: z
    .enum(['assumed', 'required'])
    .default('assumed')
    .describe('For a profile that has not said.'),
  retentionDays: RetentionDays.default(null).describe('Older messages are erased.'),
  limits: NamespaceLimits.prefault({}).describe('Null is no limit.'),
  lifecycle: LifecycleSettings.prefault({}),
  controller: ControllerSettings.prefault({}),
});
export type NamespaceSettings = z.infer<typeof NamespaceSettings>;

export const SettingsPatch = patchOf(NamespaceSettings);
export type SettingsPatch = z.infer<typeof SettingsPatch>;

export const NamespaceRequest = z.strictObject({
  name: Name.refine((name) => name !== '.' && name !== '..', 'cannot be a step of a URL'),
});
export type NamespaceRequest = z.infer<typeof NamespaceRequest>;

export const NamespaceSummary = z
  .object({ id: NamespaceId, name: z.string(), counts: z.object({ profiles: z.int() }) })
  .meta({ id: 'Namespace' });
export type NamespaceSummary = z.infer<typeof NamespaceSummary>;

export const ProfileSummary = Profile.pick({ counts: true }).extend({
  id: ProfileId,
  name: z
    .string()
    .nullable()
    .default(null)
    .describe('Null for one that an earlier release made, until a request next names it.'),
});
export type ProfileSummary = z.infer<typeof ProfileSummary>;

/** For a listing whose cursor is its last item's id. */
export const IdPageQuery = PageQuery.extend({
  cursor: z.uuid('must be the nextCursor of an earlier page').optional(),
});
export type IdPageQuery = z.infer<typeof IdPageQuery>;
