export * from './settings.js';
export { Variables } from './variables.js';
