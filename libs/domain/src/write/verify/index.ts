export * from './check-candidate.js';
