import {
  Inject,
  Injectable,
  type OnApplicationBootstrap,
  type OnModuleDestroy,
} from '@nestjs/common';
import { StageName } from '#contracts';
import type { Log } from '#log';
import { LOG, LOGGER, Loop, SETTINGS } from '#runtime';
import type { Settings } from '#settings';
import { Store } from '#store';
import type { Logger } from '#telemetry';

/** In leases. Far longer than a notice takes, so that this does nothing on a sound cluster. */
const PATIENCE: number = 20;

/** Stands in for notices that Kafka no longer has: a topic was deleted, or outlived its retention. */
@Injectable()
export class StrandedWork implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly loop: Loop;

  constructor(
    @Inject(LOG) { cursors }: Log,
    @Inject(SETTINGS) private readonly settings: Settings,
    @Inject(LOGGER) logger: Logger,
    store: Store,
  ) {
    const patienceMs = settings.ANNALS_LEASE_SECONDS * PATIENCE * 1000;
    this.loop = new Loop('stranded work', patienceMs, logger, async () => {
      const notices = await store.pendingSince(Date.now() - patienceMs);
      if (notices.length === 0) return;
      for (const stage of StageName.options) await cursors.announce(stage, notices);
    });
  }

  onApplicationBootstrap(): void {
    if (this.settings.KAFKA_BROKERS !== undefined) this.loop.start();
  }

  async onModuleDestroy(): Promise<void> {
    await this.loop.stop();
  }
}
