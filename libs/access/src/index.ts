export * from './access.module.js';
export * from './allowance.js';
export * from './api-keys.js';
export * from './audit/audit-listing.js';
export * from './audit/audit-trail.js';
export type * from './caller.js';
export * from './guard.js';
export { Issuer } from './oidc/issuer.js';
export * from './route-rule.js';
