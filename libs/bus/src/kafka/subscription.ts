import { setTimeout } from 'node:timers/promises';
import type { EachBatchPayload, KafkaMessage } from 'kafkajs';
import { batchesWithin } from '#domain';
import { orAbort } from '#runtime';
import { type Logger, messageOf } from '#telemetry';
import type { Delivery } from '../transport.js';
import { rootCauseOf } from './client.js';
import type { KafkaBus } from './kafka-bus.js';

/** Few enough that a stop or a rebalance never waits long for them. */
const RECORDS_A_CALL: number = 200;
const PARTITIONS_AT_ONCE: number = 3;
const HEARTBEAT_MS: number = 1000;
const PAUSE_MS: number = 1000;
const MAX_PAUSE_MS: number = 5000;

/**
 * Reads one topic for as long as it takes, with a new consumer whenever one fails. An offset moves
 * on only after the handler has finished, and nothing more is fetched until it has.
 */
export class Subscription {
  private readonly stopping = new AbortController();
  private readonly running: Promise<void>;
  private failures = 0;

  constructor(
    private readonly bus: KafkaBus,
    readonly topic: string,
    private readonly handle: (deliveries: Delivery[]) => Promise<void>,
    private readonly logger: Logger,
  ) {
    this.running = this.run();
  }

  /** Finishes what is in hand, commits it, and leaves the group so that others take over at once. */
  async stop(): Promise<void> {
    this.stopping.abort();
    await this.running;
  }

  private async run(): Promise<void> {
    const { signal } = this.stopping;
    const isStopped = (): boolean => signal.aborted;
    while (!isStopped()) {
      try {
        await this.consume(signal);
      } catch (error) {
        if (isStopped()) return;
        const reason = messageOf(rootCauseOf(error));
        // A topic that was made a moment ago may need a second try.
        const level = this.failures === 0 ? 'debug' : 'warn';
        this.logger[level](
          { topic: this.topic, reason },
          'Cannot read a topic, and will try again',
        );
        await this.pause(Math.min(200 * 2 ** this.failures++, MAX_PAUSE_MS));
      }
    }
  }

  private async consume(signal: AbortSignal): Promise<void> {
    await this.bus.setUp();
    const consumer = this.bus.consumerOf(this.topic);
    const crashed = new Promise<Error>((resolve) => {
      consumer.on(consumer.events.CRASH, ({ payload }) => {
        resolve(payload.error);
      });
    });
    consumer.on(consumer.events.GROUP_JOIN, () => (this.failures = 0));
    try {
      await consumer.connect();
      await consumer.subscribe({ topic: this.topic, fromBeginning: true });
      await consumer.run({
        eachBatchAutoResolve: false,
        partitionsConsumedConcurrently: PARTITIONS_AT_ONCE,
        eachBatch: (payload) => this.take(payload),
      });
      throw await orAbort(crashed, signal);
    } finally {
      await consumer.disconnect();
    }
  }

  /** Whatever is left unresolved is fetched again. */
  private async take(payload: EachBatchPayload): Promise<void> {
    const { topic, partition, messages } = payload.batch;
    const unwelcome = new AbortController();
    // kafkajs has no heartbeat of its own. A refusal means that the partition is changing hands.
    const heartbeat = setInterval(() => {
      payload.heartbeat().catch(() => {
        unwelcome.abort();
      });
    }, HEARTBEAT_MS);
    try {
      for (const slice of batchesWithin(messages, RECORDS_A_CALL, () => 1)) {
        if (unwelcome.signal.aborted || this.stopping.signal.aborted || !payload.isRunning())
          return;
        if (await this.bus.mustWait(topic)) {
          await this.pause(PAUSE_MS);
          return;
        }
        await this.handle(slice.map((message) => deliveryOf(topic, partition, message)));
        for (const { offset } of slice.slice(-1)) payload.resolveOffset(offset);
      }
    } catch (error) {
      this.logger.warn({ topic, partition, error }, 'Records were not taken, and will come again');
      await this.pause(PAUSE_MS);
    } finally {
      clearInterval(heartbeat);
    }
  }

  private async pause(milliseconds: number): Promise<void> {
    await setTimeout(milliseconds, null, { signal: this.stopping.signal }).catch(() => null);
  }
}

function deliveryOf(topic: string, partition: number, message: KafkaMessage): Delivery {
  const headers = Object.entries(message.headers ?? {}).map(
    ([name, values]) => [name.toLowerCase(), String([values].flat().at(-1) ?? '')] as const,
  );
  return {
    topic,
    partition,
    offset: message.offset,
    timestamp: Number(message.timestamp),
    key: message.key?.toString() ?? null,
    value: message.value,
    headers: new Map(headers),
  };
}
