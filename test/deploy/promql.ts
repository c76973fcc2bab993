import { z } from 'zod';
import { Metrics } from '#telemetry';
import { fileOf, run } from './run.js';

/** Added by the scrape, not by Annals. */
const TARGET_LABELS = ['namespace', 'job', 'component', 'instance'];

const Described = z.object({
  name: z.string(),
  type: z.string(),
  labelNames: z.array(z.string()),
});

/** Each series that a scrape gives, with its own labels. */
export const SERIES = new Map<string, string[]>([
  ['up', []],
  ...z
    .array(Described)
    .parse(new Metrics().registry.getMetricsAsArray())
    .flatMap(({ name, type, labelNames }): [string, string[]][] =>
      type === 'histogram'
        ? [
            [`${name}_bucket`, [...labelNames, 'le']],
            [`${name}_count`, labelNames],
            [`${name}_sum`, labelNames],
          ]
        : [[name, labelNames]],
    ),
]);

const captures = (text: string, pattern: RegExp) =>
  [...text.matchAll(pattern)].map(([, found]) => found!);

/** The metrics and labels that no scrape gives, in an expression and the text that shows its result. */
export function unknownNames(expression: string, caption = '') {
  const bare = expression.replace(/"[^"]*"/g, '""');
  const metrics = captures(bare, /\b(up|[a-z]+_\w+)\b(?!\s*[(=!])/g);
  const has = (metric: string, label: string) =>
    [...TARGET_LABELS, ...(SERIES.get(metric) ?? [])].includes(label);

  const matched = [...bare.matchAll(/(\w+)\{([^}]*)\}/g)].flatMap(([, metric, matchers]) =>
    captures(matchers!, /(\w+)[=!]/g).filter((label) => !has(metric!, label)),
  );
  const grouped = captures(bare, /\b(?:by|on) \(([^)]*)\)/g).flatMap((list) => list.split(', '));
  const shown = captures(caption, /(?:\$labels\.|\{\{)(\w+)/g);
  const kept = grouped.length > 0 ? grouped : TARGET_LABELS;
  return [
    ...metrics.filter((metric) => !SERIES.has(metric)),
    ...matched,
    ...grouped.filter((label) => !metrics.some((metric) => has(metric, label))),
    ...shown.filter((label) => !kept.includes(label)),
  ];
}

/** Rejects unless each one parses. */
export function checkExpressions(expressions: string[]) {
  const rules = expressions.map((expr, index) => ({ record: `expression:${index}`, expr }));
  return run('promtool', ['check', 'rules', fileOf({ groups: [{ name: 'all', rules }] })]);
}
