import {
  Inject,
  Injectable,
  type OnApplicationBootstrap,
  type OnModuleDestroy,
} from '@nestjs/common';
import type { Log } from '#log';
import { LOG, LOGGER, Loop } from '#runtime';
import { ringAlarms } from '#store';
import type { Logger } from '#telemetry';

const POLL_MS: number = 2000;

/** Wakes the profiles whose time has come. Any number of replicas may. */
@Injectable()
export class AlarmClock implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly loop: Loop;

  constructor(@Inject(LOG) { database }: Log, @Inject(LOGGER) logger: Logger) {
    this.loop = new Loop('alarms', POLL_MS, logger, () => ringAlarms(database.inBackground()));
  }

  onApplicationBootstrap(): void {
    this.loop.start();
  }

  async onModuleDestroy(): Promise<void> {
    await this.loop.stop();
  }
}
