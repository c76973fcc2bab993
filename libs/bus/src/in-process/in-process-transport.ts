import { ClientProxy, type ReadPacket } from '@nestjs/microservices';
import type { Transport } from '../transport.js';
import { InProcessServer } from './in-process-server.js';

class InProcessClient extends ClientProxy {
  constructor(private readonly server: InProcessServer) {
    super();
  }

  connect(): Promise<void> {
    return Promise.resolve();
  }

  close(): void {
    // There is no connection.
  }

  unwrap(): never {
    throw new Error('The in-process bus has no underlying driver.');
  }

  /** As JSON, so that no service comes to rely on sharing an object with another. */
  protected dispatchEvent<Reply>(packet: ReadPacket): Promise<Reply>;
  protected dispatchEvent({ pattern, data }: ReadPacket): Promise<unknown> {
    return this.server.deliver(String(pattern), JSON.stringify(data));
  }

  protected publish(): never {
    throw new Error('Stages never call each other: emit an event.');
  }
}

export function inProcessTransport(): Transport {
  const server = new InProcessServer();
  return { server, client: new InProcessClient(server) };
}
