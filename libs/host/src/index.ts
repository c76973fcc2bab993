export * from './boot.js';
export * from './listen.js';
export * from './run-service.js';
