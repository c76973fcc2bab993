export * from './file/conversation-file.js';
export { decodeText } from './file/decode-text.js';
export { type JsonDocument, jsonDocuments } from './file/json-documents.js';
export { readId } from './identifiers.js';
export * from './injected.js';
export { isList, isObject, kindOf } from './json-value.js';
export * from './read-messages.js';
export * from './timestamp.js';
export * from './transcript.js';
