export * from './acts.js';
export * from './keeping.js';
export * from './marks.js';
export * from './schedule.js';
export * from './standing.js';
export * from './standing-event.js';
export * from './strength.js';
