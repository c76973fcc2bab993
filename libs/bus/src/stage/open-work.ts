import { randomUUID } from 'node:crypto';
import {
  ContentId,
  type EventType,
  type NoteContent,
  type RecordedEvent,
  type WorkStage,
} from '#contracts';
import { cleanText, truncate, type Work } from '#domain';
import type { Head } from '#log';
import type { ProfileTransaction, ProfileView } from '#store';
import type { Attempt, Step } from './stage.js';

const MAX_JOBS: number = 200;
const MAX_NOTE_LENGTH: number = 2000;

const ANSWERS = {
  extractor: 'conversation.ingested',
  verifier: 'candidates.proposed',
  classifier: 'candidates.verified',
} as const satisfies Record<WorkStage, EventType>;

/** Open work, with the event that it answers. */
export interface Job<Stage extends WorkStage> {
  readonly work: Work;
  readonly event: RecordedEvent<(typeof ANSWERS)[Stage]>;
}

/** The oldest of what a stage owes one profile. */
export class OpenWork<Stage extends WorkStage> {
  private constructor(
    readonly head: Head,
    readonly jobs: readonly Job<Stage>[],
    /** False when there is more than `jobs`. */
    readonly isAll: boolean,
  ) {}

  static async read<Stage extends WorkStage>(
    view: ProfileView,
    stage: Stage,
    attempt: Attempt,
  ): Promise<OpenWork<Stage>> {
    const limit = attempt.isRetry ? 1 : MAX_JOBS;
    const head = await view.stream.head();
    const open = await view.work.open(stage, limit + 1);
    const written = await view.stream.at(open.slice(0, limit).map(({ version }) => version));
    // Every erasure starts an epoch, so most profiles need not be asked.
    const events = head.epoch === 0 ? written : await view.erased.leftOf(written);
    const isAnswered = (event: RecordedEvent): event is Job<Stage>['event'] =>
      event.type === ANSWERS[stage];
    const jobs = events.map((event, index) => {
      const work = open[index];
      if (!work || !isAnswered(event))
        throw new Error(`Event ${event.version} is not the ${stage}'s.`);
      return { work, event };
    });
    return new OpenWork(head, jobs, open.length <= limit);
  }

  /** A step that does nothing now. */
  wait(seconds: number | null): Step {
    return { seen: this.head.version, againIn: seconds };
  }

  /** A step that commits `results`, except for jobs that were cancelled while they were made. */
  step<Result extends { readonly job: Job<Stage> }>(
    results: readonly Result[],
    commit: (transaction: ProfileTransaction, results: Result[]) => Promise<void>,
    leavesSomeOpen = false,
  ): Step {
    if (this.jobs.length === 0) return this.wait(null);
    const taken = new Set(results.map(({ job }) => job.work));
    const isCaughtUp = this.isAll && taken.size === this.jobs.length && !leavesSomeOpen;
    return {
      seen: this.head.version,
      againIn: isCaughtUp ? null : 0,
      commit: async (transaction) => {
        const current = await transaction.work.unchanged([...taken]);
        await commit(
          transaction,
          results.filter(({ job }) => current.has(job.work.version)),
        );
      },
    };
  }
}

/** Keeps the text of an error or an anomaly in the vault, and returns the id for its event. */
export function putNote(
  transaction: ProfileTransaction,
  text: string,
  derivedFrom: readonly string[],
): ContentId {
  const id = ContentId.parse(randomUUID());
  const note: NoteContent = { text: truncate(cleanText(text), MAX_NOTE_LENGTH) };
  transaction.vault.put(id, note, derivedFrom);
  return id;
}

/** Sets aside the work that keeps failing, so that what follows it can go on. */
export async function parkOldest(
  transaction: ProfileTransaction,
  stage: WorkStage,
  reason: string,
): Promise<void> {
  const [work] = await transaction.work.open(stage, 1);
  if (!work) return;
  const [event] = await transaction.stream.at([work.version]);
  const errorId = putNote(transaction, reason, event ? contentOf(event) : []);
  const { ingestionId, version: of } = work;
  await transaction.append([{ type: 'work.parked', data: { ingestionId, stage, of, errorId } }]);
}

function contentOf({ type, data }: RecordedEvent): string[] {
  if (type === 'conversation.ingested') return data.messages.map(({ id }) => id);
  if (type === 'candidates.proposed') return data.candidates;
  return type === 'candidates.verified' ? data.verdicts.map(({ candidateId }) => candidateId) : [];
}
