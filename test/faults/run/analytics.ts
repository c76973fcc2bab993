import type { History } from '../checker/history.js';
import type { Cluster } from './cluster.js';

/** The log's events on the analytics topic, by profile id, from its first record to its last. */
export async function readAnalytics({ kafka, prefix }: Cluster) {
  const topic = `${prefix}.memories`;
  const admin = kafka.admin();
  const ends = await admin.fetchTopicOffsets(topic).finally(() => admin.disconnect());
  const unread = new Map(ends.map(({ partition, high }) => [partition, Number(high)]));

  const deliveries = new Map<string, History['delivered']>();
  const consumer = kafka.consumer({ groupId: 'checker', maxWaitTimeInMs: 200 });
  await consumer.subscribe({ topic, fromBeginning: true });
  await new Promise<void>((resolve, reject) => {
    const resolveIfRead = () => [...unread.values()].every((end) => end === 0) && resolve();
    consumer.on(consumer.events.CRASH, ({ payload }) => reject(payload.error));
    consumer
      .run({
        eachBatch: async ({ batch: { partition, messages } }) => {
          for (const { value, offset } of messages) {
            const { profile, id, type, version } = JSON.parse(String(value));
            if (!deliveries.has(profile)) deliveries.set(profile, []);
            if (version !== undefined) deliveries.get(profile)!.push({ id, type, version });
            if (Number(offset) + 1 === unread.get(partition)) unread.set(partition, 0);
          }
          resolveIfRead();
        },
      })
      .then(resolveIfRead, reject);
  }).finally(() => consumer.disconnect());
  return deliveries;
}
