import { Injectable } from '@nestjs/common';
import type { Attempt, Stage, Step } from '#bus';
import type { Event } from '#contracts';
import { outcomeOf } from '#domain';
import { Indexes, orAbort } from '#runtime';
import type { ProfileHandle } from '#store';

/** Brings the search index up to the log, and only then says that an ingestion is complete. */
@Injectable()
export class Projector implements Stage {
  readonly name = 'projector';
  readonly concurrency: number;

  constructor(private readonly indexes: Indexes) {
    // Steps mostly wait for a search server, and those that wait together share one refresh.
    this.concurrency = indexes.upkeep ? 32 : 4;
  }

  async plan(profile: ProfileHandle, { signal }: Attempt): Promise<Step> {
    const { head, finished } = await profile.read(async (view) => ({
      head: await view.stream.head(),
      finished: await view.ingestions.finished(),
    }));
    await orAbort(this.indexes.of(profile, head).publish(), signal);

    const caughtUp = { seen: head.version, againIn: null };
    if (finished.length === 0) return caughtUp;
    return {
      ...caughtUp,
      commit: async (transaction) => {
        const states = await transaction.ingestions.load(finished);
        // One that was retried meanwhile has more to come.
        const untouched = states.filter(({ lastVersion }) => lastVersion <= head.version);
        await transaction.append(
          untouched.map((state): Event => ({
            type: 'ingestion.completed',
            data: { ingestionId: state.id, status: outcomeOf(state) },
          })),
        );
      },
    };
  }
}
