import type { AnswerSummary, Report, Spread } from '#eval';
import { counted } from '../../../print/text.js';
import { figure, oneLine, table, tallied } from './format.js';
import { groups } from './retrieval.js';

function describeSpread(spread: Spread | null | undefined): string {
  const deviation = spread?.deviation ?? null;
  return figure(spread?.mean) + (deviation === null ? '' : ` ± ${figure(deviation)}`);
}

export function describeAnswers({ columns, noMemory, models }: Report): string | null {
  if (!noMemory || !models) return null;
  const sides = [
    ...columns.map(({ overall, byKind }, index) => ({
      name: columns.length > 1 ? `memory ${'AB'.charAt(index)}` : 'with memory',
      overall: overall.answers,
      ofKind: (kind: string) => byKind[kind]?.answers,
    })),
    {
      name: 'no memory',
      overall: noMemory.overall,
      ofKind: (kind: string) => noMemory.byKind[kind],
    },
  ];
  const row = (name: string, cell: (summary: AnswerSummary) => string): string[] => [
    name,
    ...sides.map(({ overall }) => (overall ? cell(overall) : figure(null))),
  ];
  const kinds = groups(noMemory.byKind)
    .map(([name]) => ({
      name,
      spreads: sides.map(({ ofKind }) => ofKind(name.slice(2))?.accuracy),
    }))
    .filter(({ spreads }) => spreads.some(Boolean));
  const runs = noMemory.questions[0]?.answers?.length ?? 0;
  return [
    table(
      [`Answers, ${counted(runs, 'run')}`, ...sides.map(({ name }) => name)],
      [
        row('accuracy', ({ accuracy }) => describeSpread(accuracy)),
        ...kinds.map(({ name, spreads }) => [name, ...spreads.map(describeSpread)]),
        row('right abstention', ({ rightAbstention }) => describeSpread(rightAbstention)),
        row('wrong abstention', ({ wrongAbstention }) => describeSpread(wrongAbstention)),
        row('unjudged', ({ unjudged }) => figure(unjudged, 0)),
      ],
    ),
    '',
    ...(runs > 1 ? ['±: the standard deviation between runs.'] : []),
    ...sides.flatMap(({ name, overall }) =>
      overall?.unjudged ? [`Unjudged, ${name}: ${tallied(overall.failures)}`] : [],
    ),
    ...Object.entries(models).map(
      ([role, { model, calls, inputTokens, outputTokens }]) =>
        `The ${role}, ${oneLine(model)}: ${counted(calls, 'call')}, ${counted(inputTokens, 'token')} in, ${figure(outputTokens, 0)} out.`,
    ),
  ].join('\n');
}
