export * from './bus.module.js';
export type { KafkaBus } from './kafka/kafka-bus.js';
export * from './open-transport.js';
export * from './stage/consumer.js';
export { type Job, OpenWork, putNote } from './stage/open-work.js';
export type * from './stage/stage.js';
export * from './transport.js';
