import { groupBy } from '#domain';
import { mean, type Spread, spread } from './statistics.js';

/** An answer to a question that has none is `wrong`. `unjudged` is a failure of either model. */
export type Verdict = 'right' | 'wrong' | 'abstained' | 'unjudged';

export interface Graded {
  readonly verdict: Verdict;
  readonly answer: string | null;
  /** The judge's, or the failure. */
  readonly reason: string | null;
}

export interface Answered {
  readonly isAnswerable: boolean;
  /** One a run. */
  readonly answers?: readonly Graded[];
}

/** Each share is of the answers that were judged. */
export interface AnswerSummary {
  /** Of the questions that have an answer, those answered rightly. */
  readonly accuracy: Spread | null;
  /** Of the same, those declined. */
  readonly wrongAbstention: Spread | null;
  /** Of the questions that have none, those declined. */
  readonly rightAbstention: Spread | null;
  readonly unjudged: number;
  /** Why, and how often. */
  readonly failures: Readonly<Record<string, number>>;
}

export function summariseAnswers(rows: readonly Answered[]): AnswerSummary | null {
  const runs = rows.reduce((most, { answers = [] }) => Math.max(most, answers.length), 0);
  if (runs === 0) return null;
  const share = (wanted: Verdict, ofAnswerable: boolean): Spread | null => {
    const some = rows.filter(({ isAnswerable }) => isAnswerable === ofAnswerable);
    const inRun = (run: number): number | null =>
      mean(some.map(({ answers }) => countAs(wanted, answers?.[run])));
    return spread(Array.from({ length: runs }, (_, run) => inRun(run)));
  };
  const unjudged = rows
    .flatMap(({ answers = [] }) => answers)
    .filter(({ verdict }) => verdict === 'unjudged');
  return {
    accuracy: share('right', true),
    wrongAbstention: share('abstained', true),
    rightAbstention: share('abstained', false),
    unjudged: unjudged.length,
    failures: tally(unjudged.map(({ reason }) => reason ?? '')),
  };
}

/** The share of a question's judged answers that were right. */
export function accuracyOf({ isAnswerable, answers = [] }: Answered): number | null {
  return isAnswerable ? mean(answers.map((graded) => countAs('right', graded))) : null;
}

export function tally(names: readonly string[]): Record<string, number> {
  return Object.fromEntries([...groupBy(names, String)].map(([name, all]) => [name, all.length]));
}

function countAs(wanted: Verdict, graded: Graded | undefined): number | null {
  return !graded || graded.verdict === 'unjudged' ? null : Number(graded.verdict === wanted);
}
