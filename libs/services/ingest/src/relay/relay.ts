import {
  Inject,
  Injectable,
  type OnApplicationBootstrap,
  type OnModuleDestroy,
} from '@nestjs/common';
import type { ClientProxy } from '@nestjs/microservices';
import { lastValueFrom } from 'rxjs';
import { BUS_CLIENT, KAFKA, type KafkaBus, type Outgoing, topicOf } from '#bus';
import { StageName } from '#contracts';
import type { Log, Notice, OutboxRow } from '#log';
import { LOG, LOGGER, Loop } from '#runtime';
import { Store } from '#store';
import type { Logger } from '#telemetry';
import { Analytics } from '../analytics/analytics.js';

const BATCH: number = 500;
/** In one process every commit nudges the relay. Other processes' commits are found by looking. */
const POLL_MS = { inProcess: 1000, idle: 200, busy: 15 } as const;
const BUSY_FOR_MS: number = 2000;

/**
 * Moves the outbox onto the bus. A row goes only after the bus has it, so it may go twice. Each
 * round starts from the oldest row, so a profile's events first arrive in order even if two
 * replicas overlap. They take turns only to spare the bus the repeats.
 */
@Injectable()
export class Relay implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly loop: Loop;
  private busyUntil = 0;

  constructor(
    @Inject(LOG) private readonly log: Log,
    @Inject(BUS_CLIENT) private readonly bus: ClientProxy,
    @Inject(KAFKA) private readonly kafka: KafkaBus | null,
    @Inject(LOGGER) logger: Logger,
    private readonly analytics: Analytics,
    store: Store,
  ) {
    this.loop = new Loop('relay', POLL_MS.inProcess, logger, () =>
      kafka ? this.relayInTurn() : this.relay(),
    );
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

  private async relayInTurn(): Promise<void> {
    // This holds after a failure.
    this.loop.intervalMs = POLL_MS.inProcess;
    if (!(await this.log.outbox.isEmpty())) {
      await this.log.turns.take('relay', () => this.relay());
      this.busyUntil = Date.now() + BUSY_FOR_MS;
    }
    this.loop.intervalMs = Date.now() < this.busyUntil ? POLL_MS.busy : POLL_MS.idle;
  }

  private async relay(): Promise<void> {
    const rows = await this.log.outbox.oldest(BATCH);
    if (rows.length === 0) return;
    for (const stage of StageName.options) {
      const notices = rows.filter(({ stages }) => stages.includes(stage)).map(noticeOf);
      if (notices.length === 0) continue;
      await lastValueFrom(this.bus.emit(topicOf(stage), notices), { defaultValue: undefined });
    }
    await this.kafka?.publish(this.kafka.topics.memories, await this.analytics.recordsOf(rows));
    await this.log.outbox.delete(rows);
    if (rows.length === BATCH) this.loop.nudge();
  }
}

function noticeOf({ namespaceId, profileId, version, trace }: OutboxRow): Outgoing {
  return { key: profileId, value: { namespaceId, profileId, version, trace } satisfies Notice };
}
