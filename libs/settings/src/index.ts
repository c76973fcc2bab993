export * from './chat-options.js';
export * from './settings.js';
export { Variables } from './variables.js';
export * from './version.js';
