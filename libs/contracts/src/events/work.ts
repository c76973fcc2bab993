import { z } from 'zod';
import { ContentId, IngestionId } from '../ids.js';
import { defineEvent, Version } from './define.js';

/** The stages whose work is one event's, and so can be parked, cancelled and retried. */
export const WorkStage = z.enum(['extractor', 'verifier', 'classifier']);
export type WorkStage = z.infer<typeof WorkStage>;

export const StageName = z.enum([...WorkStage.options, 'embedder', 'projector', 'consolidator']);
export type StageName = z.infer<typeof StageName>;

export const IngestionStatus = z.enum(['pending', 'done', 'partial', 'failed']);
export type IngestionStatus = z.infer<typeof IngestionStatus>;

export const WorkParked = defineEvent('work.parked', {
  ingestionId: IngestionId,
  stage: WorkStage,
  of: Version,
  errorId: ContentId,
});

export const IngestionRetried = defineEvent('ingestion.retried', { ingestionId: IngestionId });

export const IngestionCancelled = defineEvent('ingestion.cancelled', { ingestionId: IngestionId });

export const IngestionCompleted = defineEvent('ingestion.completed', {
  ingestionId: IngestionId,
  status: IngestionStatus.exclude(['pending']),
});
