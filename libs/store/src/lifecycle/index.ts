export * from './alarms.js';
export * from './news.js';
export * from './upkeep.js';
export { describeAct } from '../tables/acts.js';
export type { Run } from '../tables/consolidations.js';
export { ACTIVE } from '../tables/memory-conditions.js';
