export { PROJECTIONS } from '../projections/project.js';
export * from './append-history.js';
export * from './export-profile.js';
export * from './holdings.js';
export * from './offered-vectors.js';
export * from './references.js';
export * from './unrecorded-erasures.js';
