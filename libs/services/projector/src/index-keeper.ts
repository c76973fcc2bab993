import {
  Inject,
  Injectable,
  type OnApplicationBootstrap,
  type OnModuleDestroy,
} from '@nestjs/common';
import { NoSuchProfileError } from '#log';
import { Indexes, LOGGER, Loop, orAbort, SETTINGS } from '#runtime';
import { type IndexUpkeep, SearchError } from '#search';
import type { Settings } from '#settings';
import { type ProfileHandle, Store } from '#store';
import { type Logger, Metrics } from '#telemetry';
import { Rebuilder } from './rebuilder.js';

const PROFILES_A_ROUND: number = 32;

/**
 * Looks after a search server's index: makes it, checks a few profiles a round against the store
 * and mends them, and replaces it after an upgrade or a change of embedding model.
 */
@Injectable()
export class IndexKeeper implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly loop: Loop;
  private readonly stopping = new AbortController();
  private toCheck: AsyncGenerator<ProfileHandle> | null = null;

  constructor(
    @Inject(SETTINGS) settings: Settings,
    @Inject(LOGGER) private readonly logger: Logger,
    private readonly metrics: Metrics,
    private readonly store: Store,
    private readonly indexes: Indexes,
    private readonly rebuilder: Rebuilder,
  ) {
    this.loop = new Loop('index', settings.ANNALS_INDEX_CHECK_SECONDS * 1000, logger, () =>
      this.round(),
    );
  }

  onApplicationBootstrap(): void {
    if (this.indexes.upkeep) this.loop.start();
  }

  async onModuleDestroy(): Promise<void> {
    this.stopping.abort();
    await this.loop.stop();
  }

  private async round(): Promise<void> {
    const { upkeep } = this.indexes;
    const { signal } = this.stopping;
    try {
      if (upkeep) await orAbort(this.keep(upkeep), signal);
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof SearchError)) throw error;
      this.logger.warn({ reason: error.message }, 'The search index could not be checked');
    }
  }

  private async keep(upkeep: IndexUpkeep): Promise<void> {
    const { isBuilding, wantsRebuild } = await upkeep.tidy();
    this.metrics.indexBuilding.set(isBuilding || this.rebuilder.isBuilding ? 1 : 0);
    await this.checkSample(upkeep);
    if (!wantsRebuild || isBuilding) return;
    this.logger.info({}, 'Replacing a search index of an earlier release or embedding model');
    await this.rebuilder.index(undefined, this.stopping.signal);
  }

  private async checkSample(upkeep: IndexUpkeep): Promise<void> {
    const checks = await Promise.allSettled(
      (await this.nextSample()).map(async (profile) =>
        upkeep.repair(await this.indexes.documentsOf(profile)),
      ),
    );
    const drift = checks.reduce(
      (sum, check) => sum + (check.status === 'fulfilled' ? check.value : 0),
      0,
    );
    this.metrics.indexDrift.set(drift);
    if (drift > 0)
      this.logger.warn({ documents: drift }, 'The search index differed from the store');
    // Where some profiles were lost, more will have been. One that failed waits for its next turn.
    if (drift > 0 && this.toCheck) this.loop.nudge();
    const failed = checks.find((check) => check.status === 'rejected');
    if (failed && !(failed.reason instanceof NoSuchProfileError)) throw failed.reason;
  }

  private async nextSample(): Promise<ProfileHandle[]> {
    const profiles = (this.toCheck ??= this.store.everyProfile());
    const sample: ProfileHandle[] = [];
    while (this.toCheck && sample.length < PROFILES_A_ROUND) {
      const next = await profiles.next();
      if (next.done) this.toCheck = null;
      else sample.push(next.value);
    }
    return sample;
  }
}
