import type { Comparison, Difference } from '#eval';
import { figure, signed, table } from './format.js';
import { groups } from './retrieval.js';

const NAMES: Readonly<Record<string, string>> = {
  answerWords: 'answer words',
  accuracy: 'answer accuracy',
  milliseconds: 'mean latency, ms',
};
const DIGITS: Readonly<Record<string, number>> = { tokens: 0, milliseconds: 1 };

export function describeComparison({ overall, byKind }: Comparison, k: number): string {
  const rows = Object.entries(overall).flatMap(([name, difference]) => [
    ...rowOf(NAMES[name] ?? name, difference, DIGITS[name]),
    ...(name === `recall@${k}` ? groups(byKind).flatMap(([kind, each]) => rowOf(kind, each)) : []),
  ]);
  return [
    table(['', 'pairs', 'A', 'B', 'B - A', '95% interval', 'wins', 'losses'], rows),
    '',
    "Wins and losses are B's. *: the interval leaves out 0.",
  ].join('\n');
}

function rowOf(name: string, compared: Difference | null, digits?: number): string[][] {
  if (!compared) return [];
  const { questions, first, second, difference, interval, wins, losses } = compared;
  const mark = interval && (interval[0] > 0 || interval[1] < 0) ? '* ' : '';
  return [
    [
      name,
      figure(questions, 0),
      figure(first, digits),
      figure(second, digits),
      signed(difference, digits),
      interval ? mark + interval.map((end) => signed(end, digits)).join(' to ') : figure(null),
      figure(wins, 0),
      figure(losses, 0),
    ],
  ];
}
