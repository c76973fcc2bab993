/* eslint-disable @nx/enforce-module-boundaries -- `#transcripts` does not export these, and both must read a file alike */
export { decodeText } from '../../../transcripts/src/file/decode-text.js';
export { type JsonDocument, jsonDocuments } from '../../../transcripts/src/file/json-documents.js';
export { readId } from '../../../transcripts/src/identifiers.js';
export { isList, isObject, kindOf } from '../../../transcripts/src/json-value.js';
