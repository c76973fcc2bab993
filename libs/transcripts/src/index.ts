export * from './file/conversation-file.js';
export * from './injected.js';
export * from './read-messages.js';
export * from './timestamp.js';
export * from './transcript.js';
