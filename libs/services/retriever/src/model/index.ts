export { analyseWithModel } from './analyse-with-model.js';
export { ANALYSIS_PROMPT } from './analysis.prompt.js';
export { type AnswerInput, answerWithModel, type ModelAnswer } from './answer-with-model.js';
export { ANSWER_PROMPT } from './answer.prompt.js';
