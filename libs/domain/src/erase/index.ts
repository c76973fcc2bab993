export * from './borrowed-words.js';
export * from './consent.js';
export * from './buried-by.js';
export * from './without-erased.js';
