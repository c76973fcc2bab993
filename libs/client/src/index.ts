export * from './annals.js';
export * from './errors.js';
export type { Listing, Page } from './http/listing.js';
export type { CallOptions } from './http/transport.js';
export type { Ingested } from './routes/in-parts.js';
export type { NamespaceClient } from './routes/namespace.js';
export type { ProfileClient } from './routes/profile.js';
export type * from './types.js';
