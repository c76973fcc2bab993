export * from './borrowed-words.js';
export * from './consent.js';
export * from './is-buried.js';
export * from './without-erased.js';
