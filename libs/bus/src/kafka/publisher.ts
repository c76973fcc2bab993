import { setTimeout } from 'node:timers/promises';
import kafkajs, { type Message, type Producer, type ProducerConfig } from 'kafkajs';
import { batchesWithin } from '#domain';
import type { Outgoing } from '../transport.js';
import { awaitsLeader } from './client.js';

/** Half of what a broker takes in one batch by default. */
const SEND_BYTES: number = 500_000;
const RECORD_OVERHEAD: number = 200;
/** The pauses through which a new topic, or one whose broker has gone, gets its leaders. */
const ELECTION_MS: readonly number[] = [100, 400, 1500, 3000];

type Sender = Pick<Producer, 'connect' | 'send' | 'disconnect'>;

/**
 * Sends in order, and waits for every replica. It is not kafkajs's idempotent producer, which after
 * a failed send acknowledges the next without storing it. A send that fails may still be written.
 */
export class Publisher {
  private producer: Promise<Sender> | null = null;

  constructor(private readonly kafka: { producer(config: ProducerConfig): Sender }) {}

  async publish(topic: string, records: readonly Outgoing[]): Promise<void> {
    const messages = records.map((record) => ({ ...record, value: JSON.stringify(record.value) }));
    const sends = batchesWithin(
      messages,
      SEND_BYTES,
      ({ value }) => Buffer.byteLength(value) + RECORD_OVERHEAD,
    );
    for (const send of sends) await this.send(topic, send);
  }

  async close(): Promise<void> {
    const { producer } = this;
    this.producer = null;
    await producer?.then((connected) => connected.disconnect()).catch(() => undefined);
  }

  private async send(
    topic: string,
    messages: Message[],
    [pause, ...later]: readonly number[] = ELECTION_MS,
  ): Promise<void> {
    const producer = (this.producer ??= this.connect());
    try {
      await (await producer).send({ topic, messages, acks: -1 });
    } catch (error) {
      // Its connections and what it knows of the cluster are both in doubt.
      if (this.producer === producer) void this.close();
      if (pause === undefined || !awaitsLeader(error)) throw error;
      await setTimeout(pause);
      await this.send(topic, messages, later);
    }
  }

  private async connect(): Promise<Sender> {
    const producer = this.kafka.producer({
      // The same partition for a key as Java's producer chooses.
      createPartitioner: kafkajs.Partitioners.DefaultPartitioner,
      allowAutoTopicCreation: false,
    });
    await producer.connect();
    return producer;
  }
}
