export * from './check-backup.js';
export { type BackupSummary, readBackup } from './format.js';
export * from './json-lines.js';
export * from './load-backup.js';
export * from './restore-log.js';
export * from './spool.js';
export * from './write-backup.js';
