import { BatchServer } from '../batch-server.js';
import type { Delivery } from '../transport.js';

export class InProcessServer extends BatchServer {
  private isListening = false;

  listen(ready: () => void): void {
    this.isListening = true;
    ready();
  }

  close(): void {
    this.isListening = false;
  }

  /** Nothing is kept here, so a delivery counts only once its handler has finished. */
  async deliver(topic: string, deliveries: readonly Delivery[]): Promise<void> {
    if (!this.isListening) throw new Error('The in-process bus is not listening.');
    await this.handle(topic, deliveries);
  }
}
