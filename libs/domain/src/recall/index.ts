export * from './documents.js';
export * from './query-hints.js';
