import { Injectable } from '@nestjs/common';
import type { Stage, Step } from '#bus';
import type { Event } from '#contracts';
import { outcomeOf } from '#domain';
import { Indexes } from '#runtime';
import type { ProfileHandle } from '#store';

/** Brings the search index up to the log, and only then says that an ingestion is complete. */
@Injectable()
export class Projector implements Stage {
  readonly name = 'projector';
  readonly concurrency = 4;

  constructor(private readonly indexes: Indexes) {}

  async plan(profile: ProfileHandle): Promise<Step> {
    const { head, finished } = await profile.read(async (view) => ({
      head: await view.stream.head(),
      finished: await view.ingestions.finished(),
    }));
    await this.indexes.of(profile, head).publish();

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
