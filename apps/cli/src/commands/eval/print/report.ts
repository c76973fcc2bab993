import type { Report } from '#eval';
import { describeAnswers } from './answers.js';
import { describeMinRecall, describeRegression, describeScenarios } from './checks.js';
import { describeComparison } from './comparison.js';
import { oneLine } from './format.js';
import {
  describeConditions,
  describeMisses,
  describeRetrieval,
  describeSpeed,
} from './retrieval.js';

/** The long lists come first, so that the figures and verdicts are what stays on the screen. */
export function describeReport(report: Report, { misses }: { misses?: boolean }): string {
  const { columns, comparison, regression, k } = report;
  const [first] = columns;
  if (!first) return '';
  const hasQuestions = first.questions.length > 0;
  const letter = (index: number): string => 'AB'.charAt(index);
  return [
    misses && hasQuestions && describeMisses(first, k),
    hasQuestions &&
      (comparison ? describeComparison(comparison, k) : describeRetrieval(first, report)),
    ...columns.map((column, index) => {
      const lines = [...describeSpeed(column), ...describeConditions(column)];
      return comparison
        ? [`${letter(index)}: ${oneLine(column.label)}`, ...lines].join('\n   ')
        : lines.join('\n');
    }),
    describeAnswers(report),
    ...columns.map((column, index) =>
      describeScenarios(column, comparison ? ` with ${letter(index)}` : ''),
    ),
    regression && describeRegression(regression),
    describeMinRecall(report),
  ]
    .filter(Boolean)
    .join('\n\n');
}
