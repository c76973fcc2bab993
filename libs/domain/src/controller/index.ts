export * from './bandit.js';
export * from './depths.js';
export * from './feedback.js';
export { WORTH } from './infer.js';
export * from './options.js';
export * from './situation.js';
export * from './steer.js';
export * from './verdict.js';
