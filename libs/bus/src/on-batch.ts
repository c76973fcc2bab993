import { EventPattern } from '@nestjs/microservices';

/** Nest's `@EventPattern`, typed for a handler that takes a list of `Delivery`. */
export const OnBatch: (pattern: string) => MethodDecorator = EventPattern;
