import { randomUUID } from 'node:crypto';
import kafkajs, { type Message } from 'kafkajs';
// eslint-disable-next-line @nx/enforce-module-boundaries -- the example's reader is tested by use
import { readTopic } from '../../examples/analytics/read-topic.js';
import type { Environment } from './stores.js';

export function brokers() {
  const list = process.env.TEST_KAFKA_BROKERS;
  if (!list) throw new Error('This suite needs Kafka: run npm run test:cluster.');
  return list.split(',');
}

/** Topics that no other test has. */
export function kafkaSettings(): Environment {
  return {
    KAFKA_BROKERS: brokers().join(),
    KAFKA_SESSION_SECONDS: '6',
    ANNALS_TOPIC_PREFIX: `test-${randomUUID()}`,
    ANNALS_TOPIC_PARTITIONS: '2',
  };
}

const client = () => new kafkajs.Kafka({ brokers: brokers(), logLevel: kafkajs.logLevel.NOTHING });

export async function administer<Result>(work: (admin: kafkajs.Admin) => Promise<Result>) {
  const admin = client().admin();
  await admin.connect();
  return work(admin).finally(() => admin.disconnect());
}

/** As somebody else's producer. Returns the offset of the first record. */
export async function produce(topic: string, messages: Message[]) {
  const producer = client().producer({
    createPartitioner: kafkajs.Partitioners.DefaultPartitioner,
  });
  await producer.connect();
  const [sent] = await producer.send({ topic, messages }).finally(() => producer.disconnect());
  return Number(sent?.baseOffset);
}

/* eslint-disable-next-line @typescript-eslint/no-explicit-any -- tests look into records freely */
export async function recordsOf<Value = any>(topic: string, addresses = brokers()) {
  const values: Value[] = [];
  await readTopic(addresses, topic, (value) => values.push(JSON.parse(value)));
  return values;
}

export function conversationEvent(profile: string, messages: unknown[], more = {}, data = {}) {
  return {
    specversion: '1.0',
    type: 'annals.conversation.appended',
    source: '/chat',
    id: randomUUID(),
    ...more,
    data: { namespace: 'default', profile, messages, ...data },
  };
}

type Event = ReturnType<typeof conversationEvent>;

export const structured = (event: Event): Message => ({
  key: event.data.profile,
  value: JSON.stringify(event),
  headers: { 'content-type': 'application/cloudevents+json; charset=utf-8' },
});

export const binary = ({ data, ...attributes }: Event): Message => ({
  key: data.profile,
  value: JSON.stringify(data),
  headers: {
    'content-type': 'application/json',
    ...Object.fromEntries(Object.entries(attributes).map(([name, value]) => [`ce_${name}`, value])),
  },
});
