import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { CASES, MINUTES, type Series } from './alerts.fixtures.js';
import { CHART, find, ofKind, render } from './chart.js';
import { checkExpressions, SERIES, unknownNames } from './promql.js';
import { RULES, RULES_FILE, rulesIn } from './rules.js';
import { fileOf, ROOT, run } from './run.js';

const DASHBOARD = readFileSync(join(ROOT, CHART, 'files/dashboard.json'), 'utf8');
const MANUAL = readFileSync(join(ROOT, 'docs/monitoring.md'), 'utf8');

const Target = z.object({ expr: z.string(), legendFormat: z.string().optional() });
const QUERIES = z
  .array(z.object({ targets: z.array(Target).default([]) }))
  .parse(JSON.parse(DASHBOARD).panels)
  .flatMap(({ targets }) => targets)
  .map((target) => ({ ...target, expr: target.expr.replaceAll('$__rate_interval', '5m') }));

/** A promtool test that the expression has this value at the end of the history. */
const unitTest = (series: Series, expr: string, value: number) => ({
  interval: '1m',
  input_series: Object.entries(series).map(([name, values]) => ({
    series: name.replace(/^(?!up)/, 'annals_').replace('{', '{job="annals",namespace="memory",'),
    values,
  })),
  promql_expr_test: [{ expr, eval_time: `${MINUTES}m`, exp_samples: [{ labels: '{}', value }] }],
});

const runUnitTests = (rules: string[], tests: object[]) =>
  run('promtool', ['test', 'rules', fileOf({ rule_files: rules, tests })]);

describe('the alert rules', () => {
  it('pass promtool', async () => {
    const report = await run('promtool', ['check', 'rules', RULES_FILE]);
    expect(report).toContain(`${Object.keys(CASES).length} rules found`);
  });

  it.each(RULES.map(({ alert }) => alert))(
    'fire %s when they should, and only then',
    async (alert) => {
      const { fires, quiet } = CASES[alert]!;
      const firing = `count(ALERTS{alertname="${alert}",alertstate="firing"}) or vector(0)`;
      const tests = [
        ...fires.map((series) => unitTest(series, firing, 1)),
        ...quiet.map((series) => unitTest(series, firing, 0)),
      ];
      expect(await runUnitTests([RULES_FILE], tests)).toContain('SUCCESS');
    },
  );

  it('each have an entry in the runbook', () => {
    expect(MANUAL.match(/(?<=^### )Annals\w+$/gm)).toEqual(RULES.map(({ alert }) => alert));
  });

  it("reach the chart for one release's series, with the operator's changes", async () => {
    const [{ spec } = {}] = ofKind(await render('production', {}, 'blue'), 'PrometheusRule');
    const rules = rulesIn(spec);
    expect(await run('promtool', ['check', 'rules', fileOf(spec)])).toContain(
      `${RULES.length - 1} rules found`,
    );
    for (const { expr } of rules) {
      expect(expr).not.toMatch(/\{(?!job="blue-annals",namespace="memory")/);
    }
    expect(rules.find(({ alert }) => alert === 'AnnalsBacklog')).toMatchObject({
      expr: expect.stringMatching(/\) > 5000$/),
      for: '30m',
      labels: { severity: 'critical', team: 'agents' },
      annotations: { runbook_url: expect.stringMatching(/monitoring.md#annalsbacklog$/) },
    });
  });
});

describe('the dashboard', () => {
  it('has expressions that parse', async () => {
    const report = await checkExpressions(QUERIES.map(({ expr }) => expr));
    expect(report).toContain(`${DASHBOARD.match(/"expr"/g)?.length} rules found`);
  });

  it('reaches the chart unchanged', async () => {
    const configMap = find(await render('production'), 'ConfigMap', 'dashboard');
    expect(configMap?.data).toEqual({ 'annals.json': DASHBOARD });
  });
});

describe("KEDA's query", () => {
  it("adds up the projector's stages, and not its replicas", async () => {
    const scaler = find(await render('production'), 'ScaledObject', 'projector');
    const [{ metadata }] = z
      .tuple([z.object({ metadata: z.object({ query: z.string() }) })])
      .parse(scaler?.spec.triggers);
    const due = Object.entries({ embedder: 30, projector: 4, verifier: 500 });
    const series = ['a', 'b'].flatMap((instance) =>
      due.map(([stage, count]) => [
        `due_profiles{stage="${stage}",instance="${instance}"}`,
        `${count}+0x${MINUTES}`,
      ]),
    );
    const test = unitTest(Object.fromEntries(series), metadata.query, 34);
    expect(await runUnitTests([], [test])).toContain('SUCCESS');
  });
});

describe('the metrics', () => {
  it('include every name and label in the rules and the dashboard', () => {
    expect([
      ...RULES.flatMap(({ expr, annotations }) => unknownNames(expr, JSON.stringify(annotations))),
      ...QUERIES.flatMap(({ expr, legendFormat }) => unknownNames(expr, legendFormat)),
    ]).toEqual([]);
  });

  it('do not include a misspelt name or label', () => {
    const expression = 'max by (stag) (annals_due_profiles{topic="t"}) + annals_outbox';
    expect(unknownNames(expression, '{{stage}}')).toEqual([
      'annals_outbox',
      'topic',
      'stag',
      'stage',
    ]);
  });

  it('are all in the manual', () => {
    const own = [...SERIES.keys()].filter((name) => /^annals_(?!.*_(bucket|sum)$)/.test(name));
    const names = own.map((name) => name.replace(/^annals_|_count$/g, ''));
    expect(names.filter((name) => !MANUAL.includes(`\`${name}\``))).toEqual([]);
  });
});
