import type { ClientProxy, CustomTransportStrategy } from '@nestjs/microservices';
import type { StageName } from '#contracts';
import type { KafkaBus } from './kafka/kafka-bus.js';

export interface Outgoing {
  /** Records with one key are delivered in order. */
  readonly key: string;
  /** Sent as JSON. */
  readonly value: object;
  readonly headers?: Readonly<Record<string, string>>;
}

/** A record as it was written, by Annals or by anyone else. */
export interface Delivery {
  readonly topic: string;
  readonly partition: number;
  readonly offset: string;
  /** Epoch milliseconds, or -1. */
  readonly timestamp: number;
  readonly key: string | null;
  readonly value: Buffer | null;
  /** By their names in lower case. */
  readonly headers: ReadonlyMap<string, string>;
}

/**
 * The bus. `emit` takes a list of `Outgoing`, and completes only once the bus has them for good. A
 * handler gets a list of `Delivery`, and gets it again if it fails, and sometimes if it does not.
 */
export interface Transport {
  readonly client: ClientProxy;
  readonly server: CustomTransportStrategy;
  /** For the topics that others read and write. Null in one process. */
  readonly kafka: KafkaBus | null;
}

export const BUS_CLIENT: unique symbol = Symbol('ClientProxy');
export const KAFKA: unique symbol = Symbol('KafkaBus');

/** The pattern of every inbound topic. */
export const CONVERSATIONS: string = 'conversations';

export function topicOf(stage: StageName): string {
  return `stage.${stage}`;
}

export const STRUCTURED_CLOUD_EVENT = { 'content-type': 'application/cloudevents+json' } as const;
