export * from './audience.js';
export * from './evolve.js';
export * from './pace.js';
export * from './state.js';
