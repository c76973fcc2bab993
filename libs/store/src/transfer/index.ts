export { PROJECTIONS } from '../projections/project.js';
export * from './unrecorded-erasures.js';
