export * from './apply-ledger.js';
export * from './erase-content.js';
export * from './erasures.js';
export * from './select.js';
