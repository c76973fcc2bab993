import type { AskRow, ColumnReport, Regression, Report } from '#eval';
import { counted } from '../../../print/text.js';
import { describeGlimpses, figure, oneLine } from './format.js';
import { describeLost } from './retrieval.js';

const verdict = (passed: boolean): string => (passed ? 'Passed' : 'FAILED');

export function describeScenarios(
  { asks, expectations }: ColumnReport,
  side: string,
): string | null {
  if (asks.length === 0) return null;
  const { met, failed } = expectations;
  const scenarios = counted(new Set(asks.map(({ profile }) => profile)).size, 'scenario');
  return [
    ...asks.filter(({ checks }) => checks.some(({ isMet }) => !isMet)).map(describeFailure),
    `${verdict(failed === 0)}${side}: ${met} of ${counted(met + failed, 'expectation')} met, in ${scenarios}.`,
  ].join('\n\n');
}

function describeFailure({ profile, place, query, checks, results }: AskRow): string {
  return [
    `${oneLine(profile)} · ${place} · ${oneLine(query, 300)}`,
    ...checks
      .filter(({ isMet }) => !isMet)
      .map(({ expected }) => `  wanted  ${oneLine(expected, 300)}`),
    ...describeGlimpses(results),
  ].join('\n');
}

export function describeRegression(regression: Regression): string {
  const { passed, k, checked, unchecked, lost, allowed, gained, losses } = regression;
  const tolerated = allowed > 0 ? `, and ${allowed} may be` : '';
  const rest = unchecked > 0 ? ` This run did not ask for ${counted(unchecked, 'other')}.` : '';
  return [
    ...losses.map(({ profile, query, lost: facts }) =>
      [
        `${oneLine(profile)} · ${oneLine(query, 300)}`,
        ...facts.map((fact) => describeLost(fact.name, fact)),
      ].join('\n'),
    ),
    `${verdict(passed)}: of the baseline's ${counted(checked, 'fact')}, ${lost} lost at ${k}${tolerated}; ${gained} gained.${rest}`,
  ].join('\n\n');
}

export function describeMinRecall({ minRecall, columns: [first], k }: Report): string | null {
  if (!minRecall) return null;
  const { passed, wanted } = minRecall;
  const recall = figure(first?.overall.recall[k], 4);
  return `${verdict(passed)}: recall@${k} is ${recall}, and must be at least ${wanted}.`;
}
