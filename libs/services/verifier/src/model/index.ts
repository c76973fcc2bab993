export type { Case } from './case.js';
export { VERIFICATION_PROMPT } from './verification.prompt.js';
export { secondOpinions, verifyWithModel } from './verify-with-model.js';
