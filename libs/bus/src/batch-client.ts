import { ClientProxy, type ReadPacket } from '@nestjs/microservices';
import type { Outgoing } from './transport.js';

/** `emit(pattern, records)`, for whichever bus `deliver` reaches. */
export class BatchClient extends ClientProxy {
  constructor(
    private readonly deliver: (pattern: string, records: readonly Outgoing[]) => Promise<void>,
  ) {
    super();
  }

  connect(): Promise<void> {
    return Promise.resolve();
  }

  close(): void {
    // The connection, if there is one, is the transport's.
  }

  unwrap(): never {
    throw new Error('The bus does not lend its driver.');
  }

  protected dispatchEvent<Reply>(packet: ReadPacket): Promise<Reply>;
  protected dispatchEvent({ pattern, data }: ReadPacket<Outgoing[]>): Promise<unknown> {
    return this.deliver(String(pattern), data);
  }

  protected publish(): never {
    throw new Error('Stages never call each other: emit an event.');
  }
}
