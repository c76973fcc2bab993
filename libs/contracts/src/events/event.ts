import { z } from 'zod';
import { CandidatesCommitted, CandidatesProposed, CandidatesVerified } from './candidates.js';
import * as consolidation from './consolidation.js';
import { ConsentChanged, ContentErased } from './erasure.js';
import { FeedbackGiven } from './feedback.js';
import {
  ConversationIngested,
  IngestionAccepted,
  ScratchpadWritten,
  StatementRemembered,
} from './intake.js';
import * as memories from './memories.js';
import { MemoryApproved, MemoryQuarantined } from './quarantine.js';
import * as standing from './standing.js';
import { IngestionCancelled, IngestionCompleted, IngestionRetried, WorkParked } from './work.js';

/** Of every event that this release writes. A stage that meets a later one waits for an upgrade. */
export const EVENT_SCHEMA_VERSION: number = 1;

/** What a profile's stream holds. */
export const Event = z.discriminatedUnion('type', [
  IngestionAccepted,
  ConversationIngested,
  StatementRemembered,
  ScratchpadWritten,
  CandidatesProposed,
  CandidatesVerified,
  CandidatesCommitted,
  memories.MemoryCreated,
  memories.MemoryReinforced,
  memories.MemorySuperseded,
  MemoryQuarantined,
  MemoryApproved,
  memories.VectorsStored,
  memories.VectorsDeferred,
  WorkParked,
  IngestionRetried,
  IngestionCancelled,
  IngestionCompleted,
  ContentErased,
  ConsentChanged,
  FeedbackGiven,
  standing.MemoryForgotten,
  standing.MemoryRestored,
  standing.MemoryExpired,
  standing.MemoryArchived,
  standing.MemoryMerged,
  standing.MemoryLinked,
  standing.MemoryContradicted,
  standing.ActUndone,
  standing.MemoriesServed,
  consolidation.ConsolidationRequested,
  consolidation.ConsolidationAdvanced,
  consolidation.ConsolidationCompleted,
]);
export type Event = z.infer<typeof Event>;
export type EventType = Event['type'];

export type RecordedEvent<Type extends EventType = EventType> = Extract<Event, { type: Type }> & {
  readonly id: string;
  readonly version: number;
  readonly recordedAt: number;
};
