export * from './redaction.js';
export * from './stretch.js';
