export { calendarDateOf, describeDate, spanOf } from './calendar.js';
export * from './moment.js';
export * from './resolve-dates.js';
export * from './rewrite-dates.js';
