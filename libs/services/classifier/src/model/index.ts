export { CLASSIFICATION_PROMPT } from './classification.prompt.js';
export { type Classified, classifyWithModel } from './classify-with-model.js';
export type { KnownMemory, Statement } from './statement.js';
