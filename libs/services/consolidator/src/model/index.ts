export { learnProcedureWithModel } from './learn-procedure-with-model.js';
export { PROCEDURE_PROMPT } from './procedure.prompt.js';
export { reflectWithModel } from './reflect-with-model.js';
export { REFLECTION_PROMPT } from './reflection.prompt.js';
export { type Neighbourhood, reviewWithModel } from './review-with-model.js';
export { REVIEW_PROMPT } from './review.prompt.js';
