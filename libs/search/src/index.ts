export * from './in-process/in-process-index.js';
export * from './port.js';
