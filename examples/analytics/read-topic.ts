import kafkajs from 'kafkajs';

/** Hands over each record's value, from the topic's start to where it ends now. */
export async function readTopic(
  brokers: string[],
  topic: string,
  take: (value: string) => void,
): Promise<void> {
  const kafka = new kafkajs.Kafka({ brokers, logLevel: kafkajs.logLevel.NOTHING });
  const admin = kafka.admin();
  await admin.connect();
  const partitions = await admin.fetchTopicOffsets(topic).finally(() => admin.disconnect());
  const ends = new Map(
    partitions
      .filter(({ low, high }) => low !== high)
      .map(({ partition, high }) => [partition, Number(high)]),
  );
  if (ends.size === 0) return;

  // It commits nothing, so the group leaves no trace and each run starts from the beginning.
  const consumer = kafka.consumer({
    groupId: `report-${crypto.randomUUID()}`,
    maxWaitTimeInMs: 200,
  });
  await consumer.connect();
  await consumer.subscribe({ topic, fromBeginning: true });
  await new Promise<void>((resolve, reject) => {
    consumer.on(consumer.events.CRASH, ({ payload }) => {
      reject(payload.error);
    });
    const eachBatch = ({ batch }: kafkajs.EachBatchPayload): Promise<void> => {
      for (const { value } of batch.messages) take(String(value));
      if (Number(batch.lastOffset()) + 1 >= (ends.get(batch.partition) ?? 0))
        ends.delete(batch.partition);
      if (ends.size === 0) resolve();
      return Promise.resolve();
    };
    consumer.run({ autoCommit: false, eachBatch }).catch(reject);
  }).finally(() => consumer.disconnect());
}
