export * from './find-instructions.js';
export * from './passage-assertion.js';
export * from './quarantine-of.js';
export * from './redaction.js';
export * from './stretch.js';
export * from './withheld.js';
