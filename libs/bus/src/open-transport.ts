import type { Observer } from '#runtime';
import { inProcessTransport } from './in-process/in-process-transport.js';
import type { Transport } from './transport.js';

/** The bus that the settings choose. Kafka's client is loaded only where it is used. */
export async function openTransport(observer: Observer): Promise<Transport> {
  if (observer.settings.KAFKA_BROKERS === undefined) return inProcessTransport();
  const { kafkaTransport } = await import('./kafka/kafka-transport.js');
  return kafkaTransport(observer);
}
