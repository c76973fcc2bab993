export type { Case, Question, Session } from './data/case.js';
export { type DataSet, openDataSet } from './data/data-set.js';
export { draw, type Sample } from './data/sample.js';
export { EvalError } from './eval-error.js';
export type { AnswerSummary } from './measure/answers.js';
export {
  type Baseline,
  baselineOf,
  readBaseline,
  type Regression,
  type Tolerance,
} from './measure/baseline.js';
export type { Comparison, Difference } from './measure/compare.js';
export type { AskRow } from './measure/expectations.js';
export { answerWords, citedBy, precisionAt, recallAt } from './measure/retrieval.js';
export { type Depths, depthsOf, type Glimpse, isWithin, type Row } from './measure/rows.js';
export { mean, percentile, type Spread } from './measure/statistics.js';
export { NO_KIND, type Summary } from './measure/summary.js';
export { Examiner } from './model/examiner.js';
export { type ColumnReport, type Report, reportOf } from './report.js';
export { checkPlacement, evaluate, type Evaluation, type Placement } from './run/evaluate.js';
export type { Address } from './run/remote.js';
export type { RecallOptions } from './run/remote-profile.js';
