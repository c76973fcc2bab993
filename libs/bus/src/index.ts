export * from './bus.module.js';
export * from './in-process/in-process-transport.js';
export * from './relay.js';
export * from './stage/consumer.js';
export { type Job, OpenWork, putNote } from './stage/open-work.js';
export type * from './stage/stage.js';
export * from './transport.js';
