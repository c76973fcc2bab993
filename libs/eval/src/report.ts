import { type AnswerSummary, summariseAnswers, tally } from './measure/answers.js';
import {
  type Baseline,
  checkBaseline,
  type Regression,
  type Tolerance,
} from './measure/baseline.js';
import { compare, type Comparison } from './measure/compare.js';
import type { Depths } from './measure/rows.js';
import { byGroup, summarise, type Summary } from './measure/summary.js';
import type { Spending } from './model/examiner.js';
import type { Evaluation } from './run/evaluate.js';
import type { Column, NoMemoryRow } from './run/trial.js';

export interface ColumnReport extends Column {
  readonly server: Evaluation['server'];
  readonly ingest: {
    readonly messages: number;
    readonly seconds: number;
    readonly messagesPerSecond: number | null;
    readonly failures: Readonly<Record<string, number>>;
  };
  readonly overall: Summary;
  readonly byKind: Readonly<Record<string, Summary>>;
  readonly byProfile: Readonly<Record<string, Summary>>;
  /** The recalls that went without some part, and how often each part was missing. */
  readonly degraded: { readonly recalls: number; readonly parts: Readonly<Record<string, number>> };
  readonly expectations: { readonly met: number; readonly failed: number };
}

export interface Report extends Depths {
  /** The checks are of the first column. Any other is there to be compared with it. */
  readonly passed: boolean;
  readonly columns: readonly ColumnReport[];
  readonly comparison: Comparison | null;
  readonly noMemory: {
    readonly overall: AnswerSummary;
    readonly byKind: Readonly<Record<string, AnswerSummary | null>>;
    readonly questions: readonly NoMemoryRow[];
  } | null;
  readonly models: Spending | null;
  readonly minRecall: { readonly wanted: number; readonly passed: boolean } | null;
  readonly regression: Regression | null;
}

export interface ReportOptions {
  readonly depths: Depths;
  readonly seed?: number | undefined;
  readonly models?: Spending | undefined;
  readonly minRecall?: number | undefined;
  readonly baseline?: Baseline | undefined;
  readonly tolerance?: Tolerance | undefined;
}

/** A mean of thirds may fall a rounding error short of the figure that it equals. */
const ROUNDING: number = 1e-9;

export function reportOf(evaluations: readonly Evaluation[], options: ReportOptions): Report {
  const { depths, seed, models = null, minRecall: wanted, baseline, tolerance } = options;
  const columns = evaluations.flatMap((evaluation) =>
    evaluation.columns.map((column) => columnReport(column, evaluation, depths)),
  );
  const [first, second] = columns;
  const recall = first?.overall.recall[depths.k] ?? 0;
  const minRecall = wanted === undefined ? null : { wanted, passed: recall + ROUNDING >= wanted };
  const regression = baseline && first ? checkBaseline(baseline, first, tolerance) : null;
  const alone = evaluations.flatMap(({ noMemory }) => noMemory);
  const overall = summariseAnswers(alone);
  return {
    passed:
      first?.expectations.failed === 0 &&
      minRecall?.passed !== false &&
      regression?.passed !== false,
    ...depths,
    columns,
    comparison: first && second ? compare(first.questions, second.questions, depths, seed) : null,
    noMemory: overall && {
      overall,
      byKind: byGroup(alone, ({ kind }) => kind, summariseAnswers),
      questions: alone,
    },
    models,
    minRecall,
    regression,
  };
}

function columnReport(
  { label, request, questions, asks }: Column,
  { server, ingested: { messages, seconds, failures } }: Evaluation,
  depths: Depths,
): ColumnReport {
  const missing = [...questions, ...asks]
    .map(({ degraded }) => degraded)
    .filter(({ length }) => length > 0);
  const checks = asks.flatMap((ask) => ask.checks);
  const met = checks.filter(({ isMet }) => isMet).length;
  const messagesPerSecond = messages === 0 ? null : messages / seconds;
  return {
    label,
    request,
    server,
    ingest: { messages, seconds, messagesPerSecond, failures: tally(failures) },
    overall: summarise(questions, depths),
    byKind: byGroup(
      questions,
      ({ kind }) => kind,
      (rows) => summarise(rows, depths),
    ),
    byProfile: byGroup(
      questions,
      ({ profile }) => profile,
      (rows) => summarise(rows, depths),
    ),
    degraded: { recalls: missing.length, parts: tally(missing.flat()) },
    expectations: { met, failed: checks.length - met },
    questions,
    asks,
  };
}
