import { type CustomTransportStrategy, Server } from '@nestjs/microservices';
import { lastValueFrom } from 'rxjs';

export class InProcessServer extends Server implements CustomTransportStrategy {
  private isListening = false;

  listen(ready: () => void): void {
    this.isListening = true;
    ready();
  }

  close(): void {
    this.isListening = false;
  }

  /** Nothing is kept here, so a delivery counts only once its handler has finished. */
  async deliver(topic: string, json: string): Promise<void> {
    const handler = this.getHandlerByPattern(topic);
    if (!this.isListening || !handler)
      throw new Error(`Nothing in this process listens to ${topic}.`);
    // Nest hands a handler's failure back as an Observable.
    const outcome = this.transformToObservable<unknown>(handler(JSON.parse(json)));
    await lastValueFrom(outcome, { defaultValue: undefined });
  }

  on(): never {
    throw new Error('The in-process bus has no connection to report on.');
  }

  unwrap(): never {
    throw new Error('The in-process bus has no underlying driver.');
  }
}
