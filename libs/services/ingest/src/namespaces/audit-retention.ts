import {
  Inject,
  Injectable,
  type OnApplicationBootstrap,
  type OnModuleDestroy,
} from '@nestjs/common';
import { pruneAudit } from '#access';
import { DAY_MS } from '#domain';
import type { Log } from '#log';
import { LOG, LOGGER, Loop, SETTINGS } from '#runtime';
import type { Settings } from '#settings';
import type { Logger } from '#telemetry';

const PRUNE_MS: number = 3_600_000;

/** Keeps audit records for ANNALS_AUDIT_DAYS. */
@Injectable()
export class AuditRetention implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly loop: Loop;

  constructor(
    @Inject(LOG) log: Log,
    @Inject(SETTINGS) { ANNALS_AUDIT_DAYS: days }: Settings,
    @Inject(LOGGER) logger: Logger,
  ) {
    this.loop = new Loop('audit retention', PRUNE_MS, logger, async () => {
      if (await pruneAudit(log, Date.now() - days * DAY_MS)) this.loop.nudge();
    });
  }

  onApplicationBootstrap(): void {
    this.loop.start();
  }

  async onModuleDestroy(): Promise<void> {
    await this.loop.stop();
  }
}
