import { z } from 'zod';
import { ConsolidationId, IngestionId } from '../ids.js';
import { Usage } from '../vocabulary.js';
import { defineEvent } from './define.js';

const Count = z.int();

export const ConsolidationTrigger = z.enum([
  'caller',
  'schedule',
  'importance',
  'outcome',
  'controller',
]);
export type ConsolidationTrigger = z.infer<typeof ConsolidationTrigger>;

export const ConsolidationCounts = z.object({
  reviewed: Count.describe('Memories that were new, or said again, since the last run.'),
  merged: Count,
  linked: Count,
  settled: Count.describe('Contradictions in which one memory gave way.'),
  flagged: Count.describe('Contradictions in which both stand.'),
  reflected: Count.describe('Facts that were derived: reflections, and those that are distilled.'),
  distilled: Count.describe('Facts that stand for a recurring event.'),
  procedures: Count.describe('Steps that led to a success, or to a failure.'),
  expired: Count,
  archived: Count,
});
export type ConsolidationCounts = z.infer<typeof ConsolidationCounts>;

export const ConsolidationRequested = defineEvent('consolidation.requested', {
  consolidationId: ConsolidationId,
  trigger: ConsolidationTrigger,
  /** What stands for the present in decay and expiry. */
  referenceAt: z.number().nullable(),
});

/** The checkpoint: what the log holds up to the version `through` has been reviewed. */
export const ConsolidationAdvanced = defineEvent('consolidation.advanced', {
  consolidationId: ConsolidationId,
  through: Count,
  /** The version at which this run stops. */
  until: Count,
  reviewed: Count,
  /** Of what it derived. It goes on once they have ended. */
  ingestionIds: z.array(IngestionId),
  usage: Usage,
  /** The time up to which the records of recalls have been read. Only a run's first has it. */
  servedThrough: z.number().nullable(),
});

export const ConsolidationCompleted = defineEvent('consolidation.completed', {
  consolidationId: ConsolidationId,
  counts: ConsolidationCounts,
});
