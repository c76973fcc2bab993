import {
  Inject,
  Injectable,
  type OnApplicationBootstrap,
  type OnModuleDestroy,
} from '@nestjs/common';
import { KAFKA, type KafkaBus } from '#bus';
import type { Log } from '#log';
import { LOG, LOGGER, Loop } from '#runtime';
import type { Logger } from '#telemetry';
import { Analytics } from './analytics.js';

const BATCH: number = 1000;
const POLL_MS: number = 1000;

/** Passes the retrievers' usage records on to the analytics topic. */
@Injectable()
export class RecallRelay implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly loop: Loop | null;

  constructor(
    @Inject(LOG) { turns }: Log,
    @Inject(KAFKA) kafka: KafkaBus | null,
    @Inject(LOGGER) logger: Logger,
    private readonly analytics: Analytics,
  ) {
    this.loop =
      kafka &&
      new Loop('recall relay', POLL_MS, logger, async () => {
        const isOwed = (await analytics.feed.unpublishedRecalls(1)).length > 0;
        if (isOwed) await turns.take('recall relay', () => this.relay(kafka));
      });
  }

  onApplicationBootstrap(): void {
    this.loop?.start();
  }

  async onModuleDestroy(): Promise<void> {
    await this.loop?.stop();
  }

  private async relay(kafka: KafkaBus): Promise<void> {
    const { analytics } = this;
    const recalls = await analytics.feed.unpublishedRecalls(BATCH);
    await kafka.publish(kafka.topics.memories, analytics.ofRecalls(recalls));
    await analytics.feed.markPublished(recalls);
    if (recalls.length === BATCH) this.loop?.nudge();
  }
}
