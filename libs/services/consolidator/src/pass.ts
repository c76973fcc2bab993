import type { IngestionId, LifecycleSettings, RecordedEvent, Usage } from '#contracts';
import type { MemorySpan, Near, NeighbourReview } from '#domain';
import type { ChatModel } from '#models';
import type { ProfileIndex } from '#search';
import type { ProfileHandle, ProfileTransaction, Run } from '#store';

export interface Setting {
  readonly profile: ProfileHandle;
  readonly run: Run;
  readonly settings: LifecycleSettings;
  readonly index: ProfileIndex;
  readonly embeddingModel: string;
  /** Null means rules. */
  readonly model: ChatModel | null;
  readonly signal: AbortSignal;
  /** To await between pieces of work, so that requests are not kept waiting. */
  readonly giveWay: () => Promise<void>;
}

/** A memory that is new, or was said again, and is current. */
export interface Changed {
  readonly memory: MemorySpan;
  /** The current memories that are most like it, best first. Some may be archived or derived. */
  readonly near: readonly Near[];
  /** The last few that it has superseded, however indirectly. */
  readonly replaced: readonly MemorySpan[];
  /** What it is to each of them, by the rules and any model. */
  readonly findings: NeighbourReview;
}

/** One stretch of the log, as every pass is given it. */
export interface Review extends Setting {
  readonly changed: readonly Changed[];
  readonly outcomes: readonly RecordedEvent<'feedback.given'>[];
}

export interface Effect {
  readonly usage: Usage;
  /** Appends, if what it was planned on still stands after the passes before it. Returns any ingestions that it began. */
  commit(transaction: ProfileTransaction): Promise<readonly IngestionId[]>;
}

/** The slow part, such as calling a model, in no transaction. */
export type Pass = (review: Review) => Promise<Effect>;
