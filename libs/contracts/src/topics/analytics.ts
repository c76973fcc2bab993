import { z } from 'zod';
import { ErasedCounts, ErasureScope } from '../api/erasure.js';
import { Timestamp } from '../api/fields.js';
import { InstructionSign, QuarantineSource } from '../content/quarantine.js';
import { VerdictEntry } from '../events/candidates.js';
import { defineEvent } from '../events/define.js';
import { IngestionAccepted } from '../events/intake.js';
import { MemoryCreated, MemorySuperseded } from '../events/memories.js';
import { IngestionCompleted, WorkStage } from '../events/work.js';
import { DocumentId, ErasureId, IngestionId, MemoryId, ProfileId, SessionId } from '../ids.js';
import { Metadata, Producer, ThinkingLevel, Usage } from '../vocabulary.js';
import { FeedbackFact } from './feedback-fact.js';
import { LIFECYCLE_FACTS } from './lifecycle-facts.js';

/** A record may gain fields within a version, and never loses or changes one. */
export const ANALYTICS_SCHEMA_VERSION: number = 1;

const Count = z.number().int();

const ofIngestion = {
  ingestionId: IngestionId,
  latencyMs: Count.describe('Since its ingestion was accepted.'),
  metadata: Metadata.describe("The ingestion's, for the keys in ANNALS_ANALYTICS_METADATA."),
};
const ofModel = { ...ofIngestion, ...Producer.shape, usage: Usage };
const { accepted, duplicates, skipped } = IngestionAccepted.shape.data.shape;
const { memoryId, memoryType, origin } = MemoryCreated.shape.data.shape;
const { by, reason } = MemorySuperseded.shape.data.shape;
const ofMemory = { ...ofIngestion, memoryId, memoryType, origin };

/** Each is of bounded size, and parsing drops whatever is not listed here. */
export const AnalyticsFact = z.discriminatedUnion('type', [
  defineEvent('ingestion.accepted', { ...ofIngestion, accepted, duplicates, skipped }).describe(
    'A request or a record was stored.',
  ),
  defineEvent('conversation.ingested', {
    ...ofIngestion,
    sessionId: SessionId,
    messages: Count,
    characters: Count,
  }).describe('Up to a hundred of its new messages.'),
  defineEvent('candidates.proposed', {
    ...ofModel,
    candidates: Count,
    failed: z.boolean(),
  }).describe('The extractor read some of them, or a caller gave a statement.'),
  defineEvent('candidates.verified', {
    ...ofModel,
    proposedBy: Producer,
    verdicts: z.array(VerdictEntry.pick({ outcome: true, check: true }).extend({ count: Count })),
  }).describe('The verdicts on those candidates.'),
  defineEvent('candidates.committed', ofModel).describe('The classifier filed those that passed.'),
  defineEvent('memory.created', ofMemory).describe('A new memory.'),
  defineEvent('memory.reinforced', ofMemory).describe('A memory was said again.'),
  defineEvent('memory.superseded', { ...ofIngestion, memoryId, by, reason }).describe(
    'A memory gave way to another.',
  ),
  defineEvent('memory.quarantined', {
    ...ofMemory,
    source: QuarantineSource,
    sign: InstructionSign,
  }).describe('Instruction-like text awaits approval.'),
  defineEvent('memory.approved', ofMemory).describe(
    'It was approved, in an ingestion of its own that also files it.',
  ),
  defineEvent('work.parked', { ...ofIngestion, stage: WorkStage }).describe(
    'Work kept failing, and awaits a retry.',
  ),
  defineEvent('ingestion.retried', ofIngestion).describe('Its failed work was taken up again.'),
  defineEvent('ingestion.cancelled', ofIngestion).describe('Its open work was given up.'),
  defineEvent('ingestion.completed', {
    ...ofIngestion,
    status: IngestionCompleted.shape.data.shape.status,
  }).describe('It ended, and what came of it can be recalled.'),
  defineEvent('content.erased', { erasureId: ErasureId, memoryIds: z.array(MemoryId) }).describe(
    'These memories were erased. A large erasure is several.',
  ),
  defineEvent('consent.changed', { granted: z.boolean() }).describe(
    "The profile's consent was given or withdrawn.",
  ),
  defineEvent('erasure.completed', { scope: ErasureScope, erased: ErasedCounts }).describe(
    "Part of a profile, or all of it, was erased. The event's id is the receipt's.",
  ),
  FeedbackFact,
  ...LIFECYCLE_FACTS,
  defineEvent('recall.served', {
    level: ThinkingLevel,
    results: z.array(DocumentId),
    tokens: Count.describe('In the results.'),
    degraded: z.array(z.string()).default([]),
    latencyMs: Count,
    model: z.string().nullable().default(null).describe('The chat model, if one was called.'),
    usage: Usage,
  }).describe("A recall was answered. The event's id is the recall's."),
]);
export type AnalyticsFact = z.infer<typeof AnalyticsFact>;

/** The CloudEvents attributes around a fact. */
export const AnalyticsEnvelope = z.object({
  specversion: z.literal('1.0'),
  id: z.uuid().describe('The same each time that the event is delivered or replayed.'),
  source: z.string().describe('/profiles/PROFILE_ID'),
  time: Timestamp,
  datacontenttype: z.literal('application/json'),
  schemaversion: Count,
  namespace: z.string(),
  profile: ProfileId,
  version: Count.optional().describe(
    "Its number in the profile's stream. A recall or a receipt has none.",
  ),
});

export const AnalyticsEvent = z.intersection(AnalyticsEnvelope, AnalyticsFact);
export type AnalyticsEvent = z.infer<typeof AnalyticsEvent>;
