import type { Observer } from '#runtime';
import { BatchClient } from '../batch-client.js';
import type { Transport } from '../transport.js';
import { KafkaBus } from './kafka-bus.js';
import { KafkaServer } from './kafka-server.js';

export function kafkaTransport(observer: Observer): Transport {
  const kafka = new KafkaBus(observer);
  return {
    kafka,
    server: new KafkaServer(kafka, observer),
    client: new BatchClient((pattern, records) =>
      kafka.publish(kafka.topics.named(pattern), records),
    ),
  };
}
