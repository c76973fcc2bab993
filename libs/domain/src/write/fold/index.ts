export * from './assertion.js';
export * from './changes.js';
export * from './fold-topic.js';
