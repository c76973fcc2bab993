import type { StageName } from '#contracts';
import type { Progress } from '#log';
import type { ProfileHandle, ProfileTransaction } from '#store';

export interface Attempt {
  /** After a failure or a crash. Take one event alone, so that the one at fault is found. */
  readonly isRetry: boolean;
  /** Aborts when the process is stopping. */
  readonly signal: AbortSignal;
}

export interface Step extends Progress {
  /** The effects. They commit with the cursor or not at all, on state that is read afresh here. */
  readonly commit?: (transaction: ProfileTransaction) => Promise<void>;
}

export interface Stage {
  readonly name: StageName;
  /** How many profiles it works on at once. */
  readonly concurrency: number;
  /** Does the slow part, such as calling a model, outside any transaction. */
  plan(profile: ProfileHandle, attempt: Attempt): Promise<Step>;
}
