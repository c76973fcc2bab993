import {
  Inject,
  Injectable,
  type OnApplicationBootstrap,
  type OnModuleDestroy,
} from '@nestjs/common';
import type { NamespaceId } from '#contracts';
import { DAY_MS } from '#domain';
import { LOGGER, Loop, SETTINGS } from '#runtime';
import type { Settings } from '#settings';
import { ageSelection, Store } from '#store';
import type { Logger } from '#telemetry';
import { Eraser } from './eraser.js';

/** Erases the messages that are past their namespace's `retentionDays`. Replicas may overlap. */
@Injectable()
export class Retention implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly loop: Loop;
  private isStopping = false;

  constructor(
    @Inject(SETTINGS) settings: Settings,
    @Inject(LOGGER) private readonly logger: Logger,
    private readonly store: Store,
    private readonly eraser: Eraser,
  ) {
    this.loop = new Loop(
      'retention',
      settings.ANNALS_RETENTION_SWEEP_SECONDS * 1000,
      logger,
      async () => {
        for (const namespaceId of await store.namespaceIds())
          await this.sweep(namespaceId).catch((error: unknown) => {
            // It may have been erased meanwhile. The others must not wait for the next sweep.
            logger.warn({ namespaceId, error }, 'A namespace was not swept for retention');
          });
      },
    );
  }

  onApplicationBootstrap(): void {
    this.loop.start();
  }

  async onModuleDestroy(): Promise<void> {
    this.isStopping = true;
    await this.loop.stop();
  }

  private async sweep(namespaceId: NamespaceId): Promise<void> {
    const { retentionDays } = await this.store.settingsOf(namespaceId);
    if (retentionDays === null) return;
    const before = Date.now() - retentionDays * DAY_MS;
    for (const profileId of await this.store.holdingOlderThan(namespaceId, before)) {
      if (this.isStopping) return;
      try {
        await this.eraser.content(await this.store.open(profileId), {
          scope: 'retention',
          select: ageSelection(before),
        });
        this.store.commits.emit('erasure');
      } catch (error) {
        this.logger.error({ profileId, error }, 'A profile keeps messages that are past retention');
      }
    }
  }
}
