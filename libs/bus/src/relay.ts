import {
  Inject,
  Injectable,
  type OnApplicationBootstrap,
  type OnModuleDestroy,
} from '@nestjs/common';
import type { ClientProxy } from '@nestjs/microservices';
import { lastValueFrom } from 'rxjs';
import { StageName } from '#contracts';
import type { Log, Notice } from '#log';
import { LOG, LOGGER, Loop } from '#runtime';
import { Store } from '#store';
import type { Logger } from '#telemetry';
import { BUS_CLIENT, topicOf } from './transport.js';

const BATCH: number = 500;
const POLL_MS: number = 1000;

/** Moves the outbox onto the bus. A row goes only after the bus has it, so it may go twice. */
@Injectable()
export class Relay implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly loop: Loop;

  constructor(
    @Inject(LOG) private readonly log: Log,
    @Inject(BUS_CLIENT) private readonly bus: ClientProxy,
    @Inject(LOGGER) logger: Logger,
    store: Store,
  ) {
    this.loop = new Loop('relay', POLL_MS, logger, () => this.relay());
    store.commits.on('commit', () => {
      this.loop.nudge();
    });
  }

  onApplicationBootstrap(): void {
    this.loop.start();
  }

  async onModuleDestroy(): Promise<void> {
    await this.loop.stop();
  }

  private async relay(): Promise<void> {
    const rows = await this.log.outbox.oldest(BATCH);
    if (rows.length === 0) return;
    for (const stage of StageName.options) {
      const notices: Notice[] = rows
        .filter(({ stages }) => stages.includes(stage))
        .map(({ namespaceId, profileId, version }) => ({ namespaceId, profileId, version }));
      if (notices.length === 0) continue;
      await lastValueFrom(this.bus.emit(topicOf(stage), notices), { defaultValue: undefined });
    }
    await this.log.outbox.delete(rows);
    if (rows.length === BATCH) this.loop.nudge();
  }
}
