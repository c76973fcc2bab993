import { z } from 'zod';
import { ConsolidationCounts, ConsolidationTrigger } from '../events/consolidation.js';
import { ActKind, ArchiveReason, ExpiryReason } from '../events/standing.js';
import { ActId, ConsolidationId, MemoryId } from '../ids.js';
import { SupersededReason } from '../vocabulary.js';
import { PageQuery, Time, Timestamp } from './fields.js';
import { patchOf } from './patch.js';

const Days = z.number().min(0).max(36_500);
const HalfLife = Days.min(1);
const Count = z.int();

export const HalfLives = z.strictObject({
  event: HalfLife.default(30),
  task: HalfLife.default(7),
  fact: HalfLife.default(365),
  instruction: HalfLife.default(730),
});
export type HalfLives = z.infer<typeof HalfLives>;

export const RetentionDays = z.number().int().min(1).max(36_500).nullable();

export const LifecycleSettings = z.strictObject({
  automatic: z.boolean().default(true).describe('Whether profiles are consolidated unasked.'),
  everyMinutes: z
    .number()
    .min(0.01)
    .max(525_600)
    .default(60)
    .describe('How long after a change a profile is consolidated.'),
  afterImportance: z
    .number()
    .positive()
    .max(1000)
    .default(50)
    .describe('The summed importance of new memories at which it does not wait.'),
  budget: z
    .int32()
    .min(1)
    .nullable()
    .default(null)
    .describe('How many active memories a profile may have.'),
  halfLifeDays: HalfLives.prefault({}),
  archiveBelow: z
    .number()
    .min(0)
    .max(1)
    .default(0.05)
    .describe('The strength under which an event is archived.'),
  graceDays: Days.default(30).describe('How long an event is stored before it may count as weak.'),
  archiveRemembered: z
    .boolean()
    .default(false)
    .describe('Whether events given to remember are archived when weak.'),
  merge: z
    .boolean()
    .default(true)
    .describe('Whether duplicates and contradictions are looked for.'),
  link: z.boolean().default(true).describe('Whether related memories are linked.'),
  derive: z
    .boolean()
    .default(true)
    .describe('Whether habits, reflections and procedures are written.'),
});
export type LifecycleSettings = z.infer<typeof LifecycleSettings>;

const referenceDate = Time.optional().describe('Stands for the present in decay and expiry.');

export const ConsolidateRequest = z
  .strictObject({ wait: z.boolean().default(false), referenceDate })
  .prefault({});
export type ConsolidateRequest = z.infer<typeof ConsolidateRequest>;

export const Consolidation = z
  .object({
    id: ConsolidationId.nullable().describe('Null for a profile that does not exist.'),
    status: z.enum(['pending', 'done']),
    trigger: ConsolidationTrigger,
    requestedAt: Timestamp,
    ...ConsolidationCounts.shape,
  })
  .meta({ id: 'Consolidation' });
export type Consolidation = z.infer<typeof Consolidation>;

export const Act = z
  .object({
    id: ActId,
    kind: ActKind,
    reason: z
      .enum([...ExpiryReason.options, ...ArchiveReason.options, ...SupersededReason.options])
      .nullable(),
    memoryId: MemoryId,
    otherId: MemoryId.nullable().describe(
      'What it was merged into, linked to, contradicted by or ended by.',
    ),
    consolidationId: ConsolidationId.nullable(),
    recordedAt: Timestamp,
    undoneAt: Timestamp.nullable(),
  })
  .meta({ id: 'Act' });
export type Act = z.infer<typeof Act>;

export const ActsQuery = PageQuery.extend({
  kind: ActKind.optional(),
  consolidationId: ConsolidationId.optional(),
});
export type ActsQuery = z.infer<typeof ActsQuery>;

/** What is left out stays as the namespace has it. */
export const PreviewRequest = z
  .strictObject({
    lifecycle: patchOf(LifecycleSettings).optional(),
    retentionDays: RetentionDays.optional(),
    referenceDate,
  })
  .prefault({});
export type PreviewRequest = z.infer<typeof PreviewRequest>;

export const PreviewCounts = z.object({
  profiles: Count,
  activeBefore: Count,
  activeAfter: Count.describe('Erasure apart.'),
  expired: Count,
  weak: Count,
  overBudget: Count,
  erasedMessages: Count.describe('Past retentionDays.'),
  erasedMemories: Count.describe('That have no other evidence.'),
});
export type PreviewCounts = z.infer<typeof PreviewCounts>;

export const Preview = PreviewCounts.extend({
  sample: z
    .array(
      z.object({
        memoryId: MemoryId,
        fate: z.enum(['expired', 'weak', 'overBudget']),
        content: z.string(),
      }),
    )
    .describe('The first twenty of each fate.'),
});
export type Preview = z.infer<typeof Preview>;
