export * from './feedback.js';
export * from './recall-id.js';
export * from './steps.js';
