export type { Case } from './case.js';
export { VERIFICATION_PROMPT } from './verification.prompt.js';
export { verifyWithModel } from './verify-with-model.js';
