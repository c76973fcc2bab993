export { classifyStatement, occurredAtOf, RULES_VERSION } from './classify-statement.js';
export { normaliseSubject, normaliseTopicKey, normaliseValue } from './normalise.js';
