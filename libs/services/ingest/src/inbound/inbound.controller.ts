import { Controller, Inject } from '@nestjs/common';
import { Payload } from '@nestjs/microservices';
import pLimit from 'p-limit';
import { CONVERSATIONS, type Delivery, KAFKA, type KafkaBus, OnBatch } from '#bus';
import { batchesWithin, groupBy } from '#domain';
import { Limits } from '#http';
import { LOGGER, SETTINGS } from '#runtime';
import type { Settings } from '#settings';
import { Store } from '#store';
import { type Logger, Metrics } from '#telemetry';
import { type Inbound, readRecord } from './read-record.js';
import { RecordWriter } from './record-writer.js';
import { isRefusal, type Rejection, rejectedRecord } from './rejection.js';

const PROFILES_AT_ONCE: number = 4;
const A_TRANSACTION = { records: 25, bytes: 1_000_000 } as const;

/** Takes conversations from Kafka: in order within a profile, and profiles side by side. */
@Controller()
export class InboundController {
  private readonly inTurn = pLimit(PROFILES_AT_ONCE);

  constructor(
    @Inject(KAFKA) private readonly kafka: KafkaBus | null,
    @Inject(SETTINGS) private readonly settings: Settings,
    @Inject(LOGGER) private readonly logger: Logger,
    private readonly metrics: Metrics,
    private readonly limits: Limits,
    private readonly writer: RecordWriter,
    store: Store,
  ) {
    kafka?.holdInboundWhile(() => store.hasMorePendingThan(settings.ANNALS_INBOUND_BACKLOG));
  }

  @OnBatch(CONVERSATIONS)
  async hear(@Payload() deliveries: Delivery[]): Promise<void> {
    const rejections: Rejection[] = [];
    const records = deliveries.flatMap((delivery) => this.read(delivery, rejections) ?? []);
    const byProfile = groupBy(records, ({ path }) =>
      JSON.stringify([path.namespace, path.profile]),
    );
    const outcomes = await Promise.allSettled(
      [...byProfile.values()].map((own) => this.inTurn(() => this.acceptInOrder(own, rejections))),
    );
    for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;

    for (const {
      delivery: { topic, partition, offset },
      error,
    } of rejections) {
      if (!isRefusal(error))
        this.logger.error({ topic, partition, offset, error }, 'A record could not be stored');
    }
    await this.kafka?.publish(this.kafka.topics.rejected, rejections.map(rejectedRecord));
    this.metrics.inbound.inc({ outcome: 'rejected' }, rejections.length);
  }

  private read(delivery: Delivery, rejections: Rejection[]): Inbound | null {
    try {
      const record = readRecord(delivery, this.settings, this.limits);
      if (!record) this.metrics.inbound.inc({ outcome: 'ignored' });
      return record;
    } catch (error) {
      rejections.push({ delivery, error });
      return null;
    }
  }

  private async acceptInOrder(records: readonly Inbound[], rejections: Rejection[]): Promise<void> {
    const sizeOf = ({ delivery }: Inbound): number => delivery.value?.length ?? 0;
    for (const batch of batchesWithin(records, A_TRANSACTION.bytes, sizeOf, A_TRANSACTION.records))
      rejections.push(...(await this.writer.write(batch)));
  }
}
