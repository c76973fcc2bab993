import { BatchClient } from '../batch-client.js';
import type { Delivery, Outgoing, Transport } from '../transport.js';
import { InProcessServer } from './in-process-server.js';

export function inProcessTransport(): Transport {
  const server = new InProcessServer();
  let offset = 0;
  // As JSON, so that no service comes to rely on sharing an object with another.
  const deliveryOf = (topic: string, { key, value, headers = {} }: Outgoing): Delivery => ({
    topic,
    partition: 0,
    offset: String(offset++),
    timestamp: Date.now(),
    key,
    value: Buffer.from(JSON.stringify(value)),
    headers: new Map(Object.entries(headers)),
  });
  const client = new BatchClient((topic, records) =>
    server.deliver(
      topic,
      records.map((record) => deliveryOf(topic, record)),
    ),
  );
  return { server, client, kafka: null };
}
