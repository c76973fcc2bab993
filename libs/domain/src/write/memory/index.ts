export * from './describe-memory.js';
export * from './recorded-assertion.js';
export * from './validity.js';
export * from './settle.js';
export * from './memory-events.js';
