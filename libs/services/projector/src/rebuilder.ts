import { Inject, Injectable } from '@nestjs/common';
import type { ProfileId } from '#contracts';
import {
  FutureEventError,
  type Log,
  NoSuchProfileError,
  rebuildControls,
  UnreadableError,
} from '#log';
import { Indexes, LOG } from '#runtime';
import type { AddProfile } from '#search';
import { type ProfileHandle, Store } from '#store';
import { Metrics } from '#telemetry';

/** Profiles that are indexed at once share requests and refreshes. */
const INDEXED_AT_ONCE: number = 16;

export interface Outcome {
  profiles: number;
  events: number;
  /** Why each profile that could not be read was left as it was. It holds up no other. */
  readonly stopped: Map<ProfileId, string>;
}

/** Makes tables again from the log, and the search index again from the tables. */
@Injectable()
export class Rebuilder {
  private builds = 0;

  constructor(
    @Inject(LOG) private readonly log: Log,
    private readonly store: Store,
    private readonly indexes: Indexes,
    private readonly metrics: Metrics,
  ) {}

  get isBuilding(): boolean {
    return this.builds > 0;
  }

  async everything(): Promise<Outcome> {
    const outcome = noOutcome();
    await rebuildControls(this.log);
    for await (const profile of this.store.everyProfile()) await replay(profile, outcome);
    await this.index(outcome);
    return outcome;
  }

  async one(profile: ProfileHandle): Promise<Outcome> {
    const outcome = noOutcome();
    await replay(profile, outcome);
    if (outcome.stopped.size > 0) return outcome;
    const head = await profile.read(({ stream }) => stream.head());
    await this.indexes.of(profile, head).publish();
    return outcome;
  }

  /** A new search index from the tables as they are. An index in memory needs none. */
  async index(outcome: Outcome = noOutcome(), signal?: AbortSignal): Promise<void> {
    const { upkeep } = this.indexes;
    if (!upkeep) return;
    this.builds++;
    this.metrics.indexBuilding.set(1);
    try {
      await upkeep.rebuild((add) => this.addEveryProfile(add, outcome, signal));
    } finally {
      if (--this.builds === 0) this.metrics.indexBuilding.set(0);
    }
  }

  private async addEveryProfile(
    add: AddProfile,
    outcome: Outcome,
    signal?: AbortSignal,
  ): Promise<void> {
    // The workers share one generator, so the first to fail ends it for all.
    const profiles = this.store.everyProfile();
    const work = async (): Promise<void> => {
      for await (const profile of profiles) {
        signal?.throwIfAborted();
        await unlessUnreadable(profile, outcome, async () =>
          add(await this.indexes.documentsOf(profile)),
        );
      }
    };
    await Promise.all(Array.from({ length: INDEXED_AT_ONCE }, work));
  }
}

function noOutcome(): Outcome {
  return { profiles: 0, events: 0, stopped: new Map() };
}

async function replay(profile: ProfileHandle, outcome: Outcome): Promise<void> {
  await unlessUnreadable(profile, outcome, async () => {
    outcome.events += await profile.rebuild();
    outcome.profiles++;
  });
}

async function unlessUnreadable(
  { id }: ProfileHandle,
  { stopped }: Outcome,
  work: () => Promise<void>,
): Promise<void> {
  try {
    await work();
  } catch (error) {
    if (error instanceof NoSuchProfileError) return;
    if (!(error instanceof UnreadableError || error instanceof FutureEventError)) throw error;
    stopped.set(id, error.message);
  }
}
