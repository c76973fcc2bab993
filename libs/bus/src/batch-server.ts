import { type CustomTransportStrategy, Server } from '@nestjs/microservices';
import { lastValueFrom } from 'rxjs';
import type { Delivery } from './transport.js';

/** Gives `@EventPattern` handlers whole batches, which Nest's own Kafka server cannot. */
export abstract class BatchServer extends Server implements CustomTransportStrategy {
  protected async handle(pattern: string, deliveries: readonly Delivery[]): Promise<void> {
    const handler = this.getHandlerByPattern(pattern);
    if (!handler) throw new Error(`Nothing in this process listens to ${pattern}.`);
    // Nest hands a handler's failure back as an Observable.
    const outcome = this.transformToObservable<unknown>(handler(deliveries));
    await lastValueFrom(outcome, { defaultValue: undefined });
  }

  on(): never {
    throw new Error('The bus reports through the log and the metrics.');
  }

  unwrap(): never {
    throw new Error('The bus does not lend its driver.');
  }
}
