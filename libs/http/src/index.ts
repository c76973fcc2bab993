export { checkListeningAddress } from './access.js';
export * from './create-app.js';
export * from './http.module.js';
export * from './limits.js';
export * from './operation.js';
export * from './profiles.js';
export * from './refusal.js';
