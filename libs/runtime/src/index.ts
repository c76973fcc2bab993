export * from './indexes.js';
export * from './loop.js';
export * from './models.js';
export * from './runtime.js';
export * from './runtime.module.js';
export * from './tokens.js';
export * from './or-abort.js';
export * from './observer.js';
