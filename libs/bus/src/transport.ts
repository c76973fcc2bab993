import type { ClientProxy, CustomTransportStrategy } from '@nestjs/microservices';
import type { StageName } from '#contracts';

/**
 * The bus. An event's payload is a batch of notices, and `emit` completes only once the bus has
 * taken them for good. They may be delivered again.
 */
export interface Transport {
  readonly client: ClientProxy;
  readonly server: CustomTransportStrategy;
}

export const BUS_CLIENT: unique symbol = Symbol('ClientProxy');

export function topicOf(stage: StageName): string {
  return `stage.${stage}`;
}
