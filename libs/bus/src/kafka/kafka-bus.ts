import { randomUUID } from 'node:crypto';
import type { Admin, Consumer, EachBatchPayload, IResourceConfigEntry, Kafka } from 'kafkajs';
import type { Observer } from '#runtime';
import { type Settings, SetupError } from '#settings';
import { messageOf } from '#telemetry';
import type { Outgoing } from '../transport.js';
import { kafkaClient, rootCauseOf } from './client.js';
import { Publisher } from './publisher.js';
import { Topics } from './topics.js';

/** Failures that waiting will not mend. */
const MISCONFIGURED: RegExp =
  /SASL|authenticat|authoriz|certificate|SSL|replication.factor|policy/i;

const FOR_EVER: IResourceConfigEntry[] = [{ name: 'cleanup.policy', value: 'compact' }];

/** One process's way to a Kafka cluster. */
export class KafkaBus {
  readonly topics: Topics;
  private readonly settings: Settings;
  private readonly kafka: Kafka;
  private readonly publisher: Publisher;
  private ready: Promise<void> | null = null;
  private isCongested: () => Promise<boolean> = () => Promise.resolve(false);

  constructor({ settings }: Observer) {
    this.settings = settings;
    this.topics = new Topics(settings);
    this.kafka = kafkaClient(settings);
    this.publisher = new Publisher(this.kafka);
  }

  /** Makes Annals' own topics. A SetupError means that the settings are at fault. */
  async setUp(): Promise<void> {
    this.ready ??= this.createMissing(this.topics.own).catch((error: unknown) => {
      this.ready = null;
      const reason = messageOf(rootCauseOf(error));
      if (!MISCONFIGURED.test(reason)) throw error;
      throw new SetupError(
        `Cannot use Kafka: ${reason}. Check the KAFKA_ settings, and ANNALS_TOPIC_REPLICAS.`,
      );
    });
    await this.ready;
  }

  /** It makes none. */
  async listTopics(): Promise<string[]> {
    return this.administer((admin) => admin.listTopics()).catch((error: unknown) => {
      throw rootCauseOf(error);
    });
  }

  /** A topic that exists is left as it is, so an operator may make them all beforehand. */
  async createMissing(names: readonly string[]): Promise<void> {
    const { ANNALS_TOPIC_PARTITIONS: numPartitions, ANNALS_TOPIC_REPLICAS: replicationFactor } =
      this.settings;
    await this.administer(async (admin) => {
      const existing = new Set(await admin.listTopics());
      const topics = names
        .filter((topic) => !existing.has(topic))
        .map((topic) => ({
          topic,
          numPartitions,
          replicationFactor,
          configEntries: topic === this.topics.erasures ? FOR_EVER : [],
        }));
      if (topics.length > 0) await admin.createTopics({ topics, waitForLeaders: false });
    });
  }

  /** Resolves once every in-sync replica has the records. */
  async publish(topic: string, records: readonly Outgoing[]): Promise<void> {
    if (records.length === 0) return;
    await this.setUp();
    await this.publisher.publish(topic, records).catch((error: unknown) => {
      this.ready = null;
      throw error;
    });
  }

  /** Backpressure: while `isCongested`, inbound records stay in Kafka. */
  holdInboundWhile(isCongested: () => Promise<boolean>): void {
    this.isCongested = isCongested;
  }

  async mustWait(topic: string): Promise<boolean> {
    return this.topics.inbound.includes(topic) && this.isCongested();
  }

  consumerOf(topic: string): Consumer {
    const sessionTimeout = this.settings.KAFKA_SESSION_SECONDS * 1000;
    return this.kafka.consumer({
      groupId: this.topics.groupOf(topic),
      sessionTimeout,
      rebalanceTimeout: sessionTimeout,
      heartbeatInterval: sessionTimeout / 6,
      maxWaitTimeInMs: 1000,
      allowAutoTopicCreation: false,
      retry: { retries: 2, maxRetryTime: 1000, restartOnFailure: () => Promise.resolve(false) },
    });
  }

  /** The values of a small topic, from its start to where it ends now. It commits nothing. */
  async readAll(topic: string): Promise<string[]> {
    await this.setUp();
    const partitions = await this.administer((admin) => admin.fetchTopicOffsets(topic));
    const ends = new Map(
      partitions
        .filter(({ low, high }) => low !== high)
        .map(({ partition, high }) => [partition, Number(high)]),
    );
    if (ends.size === 0) return [];
    const values: string[] = [];
    const consumer = this.consumerOf(`${topic}.${randomUUID()}`);
    try {
      await consumer.connect();
      await consumer.subscribe({ topic, fromBeginning: true });
      await new Promise<void>((resolve, reject) => {
        consumer.on(consumer.events.CRASH, ({ payload }) => {
          reject(payload.error);
        });
        const eachBatch = ({ batch }: EachBatchPayload): Promise<void> => {
          for (const { value } of batch.messages) if (value) values.push(value.toString());
          if (Number(batch.lastOffset()) + 1 >= (ends.get(batch.partition) ?? 0))
            ends.delete(batch.partition);
          if (ends.size === 0) resolve();
          return Promise.resolve();
        };
        consumer.run({ autoCommit: false, eachBatch }).catch(reject);
      });
      return values;
    } finally {
      await consumer.disconnect();
    }
  }

  /** How many of a topic's records Annals has yet to take. */
  async lagOf(topic: string): Promise<number> {
    return this.administer(async (admin) => {
      const ends = await admin.fetchTopicOffsets(topic);
      const [group] = await admin.fetchOffsets({
        groupId: this.topics.groupOf(topic),
        topics: [topic],
      });
      const taken = new Map(group?.partitions.map(({ partition, offset }) => [partition, offset]));
      return ends.reduce(
        (lag, { partition, low, high }) =>
          lag + Number(high) - Math.max(Number(low), Number(taken.get(partition) ?? 0)),
        0,
      );
    });
  }

  async close(): Promise<void> {
    await this.publisher.close();
  }

  private async administer<Result>(work: (admin: Admin) => Promise<Result>): Promise<Result> {
    const admin = this.kafka.admin();
    try {
      await admin.connect();
      return await work(admin);
    } finally {
      await admin.disconnect();
    }
  }
}
