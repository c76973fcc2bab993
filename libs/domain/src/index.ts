export * from './lifecycle/strength.js';
export * from './recall/index.js';
export * from './text/clean-text.js';
export * from './time/index.js';
export * from './write/classify/index.js';
export * from './write/extract/index.js';
export * from './write/turn.js';
export * from './write/verify/index.js';
