import {
  Inject,
  Injectable,
  type OnApplicationBootstrap,
  type OnModuleDestroy,
} from '@nestjs/common';
import type { ProfileId } from '#contracts';
import { type Log, NoSuchProfileError } from '#log';
import { Indexes, LOG, LOGGER, Loop, orAbort } from '#runtime';
import { SearchError } from '#search';
import { Erasures, Store } from '#store';
import type { Logger } from '#telemetry';

const BATCH: number = 32;
/** With a search server, erasures are made in another process. */
const POLL_MS = { inProcess: 2000, server: 500 } as const;

/** Takes what was erased out of the search index, and records that it has. */
@Injectable()
export class ErasureSweeper implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly erasures: Erasures;
  private readonly loop: Loop;
  private readonly stopping = new AbortController();

  constructor(
    @Inject(LOG) log: Log,
    @Inject(LOGGER) private readonly logger: Logger,
    private readonly store: Store,
    private readonly indexes: Indexes,
  ) {
    this.erasures = new Erasures(log);
    this.loop = new Loop('erasures', POLL_MS[indexes.upkeep ? 'server' : 'inProcess'], logger, () =>
      this.sweep(),
    );
    store.commits.on('erasure', () => {
      this.loop.nudge();
    });
  }

  onApplicationBootstrap(): void {
    this.loop.start();
  }

  async onModuleDestroy(): Promise<void> {
    this.stopping.abort();
    await this.loop.stop();
  }

  private async sweep(): Promise<void> {
    const { signal } = this.stopping;
    const owing = await this.erasures.owing('out_of_index', BATCH);
    const outcomes = await Promise.allSettled(
      owing.map(async (erasure) => {
        if (erasure.profileId) await orAbort(this.publish(erasure.profileId), signal);
        await this.erasures.settle('out_of_index', erasure);
      }),
    );
    const failure: unknown = outcomes.find((outcome) => outcome.status === 'rejected')?.reason;
    if (failure === undefined && owing.length === BATCH) this.loop.nudge();
    // An outage is reported where it is found, and the receipt says that the index is pending.
    if (failure !== undefined && !signal.aborted && !(failure instanceof SearchError))
      this.logger.error({ error: failure }, 'An erasure has not reached the search index');
  }

  private async publish(profileId: ProfileId): Promise<void> {
    try {
      const profile = await this.store.open(profileId);
      await this.indexes.of(profile, await profile.read(({ stream }) => stream.head())).publish();
    } catch (error) {
      if (!(error instanceof NoSuchProfileError)) throw error;
      await this.indexes.empty(profileId);
    }
  }
}
