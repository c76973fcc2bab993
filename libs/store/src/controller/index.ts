export * from './bandits.js';
export * from './feedback.js';
export * from './follower.js';
export * from './recall-id.js';
export * from './reports.js';
export * from './standing.js';
export * from './steps.js';
