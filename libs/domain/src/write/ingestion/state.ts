import type {
  ContentId,
  IngestionId,
  IngestionStatus,
  MemoryCounts,
  Passage,
  WorkStage,
} from '#contracts';

/** What a stage owes one event. It is dropped once done, so what is not open failed or was cancelled. */
export interface Work {
  readonly stage: WorkStage;
  readonly version: number;
  readonly ingestionId: IngestionId;
  readonly open: boolean;
  /** The version at which it last changed. A step that was planned before then is void. */
  readonly changed: number;
  /** Messages for the extractor, candidates for the others. */
  readonly size: number;
  /** The extractor's checkpoint. Null until it has begun. */
  readonly unread: readonly Passage[] | null;
  readonly failed: readonly Passage[];
  readonly errorIds: readonly ContentId[];
}

export interface Tally extends MemoryCounts {
  readonly accepted: number;
  readonly duplicates: number;
  readonly skipped: number;
  /** Pieces that went all the way, to memories or to "nothing worth keeping". */
  readonly settled: number;
}

export interface IngestionState {
  readonly id: IngestionId;
  readonly firstVersion: number;
  readonly lastVersion: number;
  readonly recordedAt: number;
  readonly ended: boolean;
  readonly follows: readonly IngestionId[];
  readonly tally: Tally;
  readonly work: readonly Work[];
}

/** How it ends if nothing more is done. Finding nothing worth keeping is a success. */
export function outcomeOf({ work, tally }: IngestionState): Exclude<IngestionStatus, 'pending'> {
  if (work.length === 0) return 'done';
  return tally.settled > 0 ? 'partial' : 'failed';
}

export function statusOf(state: IngestionState): IngestionStatus {
  return state.ended ? outcomeOf(state) : 'pending';
}
