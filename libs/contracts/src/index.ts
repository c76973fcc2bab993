export * from './content/candidate.js';
export * from './ids.js';
export * from './vocabulary.js';
