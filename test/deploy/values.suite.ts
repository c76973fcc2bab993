import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { VERSION } from '#settings';
import { CHART, offlineHelm, render, valuesOf } from './chart.js';
import { RULES } from './rules.js';
import { ROOT } from './run.js';
import { valuesSchema } from './values-schema.js';

const gateway = (values: object) => ({ services: { gateway: values } });
const scaling = (values: object) => ({ defaults: { autoscaling: { enabled: true, ...values } } });

describe("the chart's values", () => {
  it("have a schema that is current with Annals' settings and alerts", async () => {
    await expect(`${JSON.stringify(valuesSchema(RULES), null, 2)}\n`).toMatchFileSnapshot(
      join(ROOT, CHART, 'values.schema.json'),
    );
  });

  it('name the image of this release', () => {
    expect(parse(readFileSync(join(ROOT, CHART, 'Chart.yaml'), 'utf8')).appVersion).toBe(VERSION);
  });

  it.each(['minimal', 'production'] as const)(
    'pass a strict lint in the %s example',
    async (name) => {
      const report = await offlineHelm('lint', '--strict', CHART, ...valuesOf(name));
      expect(report).toContain('0 chart(s) failed');
    },
  );

  it('have no default for the image or the servers', async () => {
    const error = await offlineHelm('template', CHART).catch(String);
    for (const name of ['repository', 'KAFKA_BROKERS', 'ELASTICSEARCH_URL']) {
      expect(error).toMatch(new RegExp(`(missing|required).*${name}`));
    }
  });

  it.each<[string, object, RegExp]>([
    ['a misspelt key', { ingres: {} }, /ingres\b/],
    ['a misspelt key of a service', gateway({ replica: 3 }), /replica\b/],
    ['an unknown service', { services: { indexer: {} } }, /indexer/],
    ['a misspelt setting', { settings: { ANNALS_ATEMPTS: 3 } }, /ANNALS_ATEMPTS/],
    ['a setting out of range', { settings: { KAFKA_SESSION_SECONDS: 5 } }, /KAFKA_SESSION/],
    ["a service's setting out of range", gateway({ settings: { ANNALS_ATTEMPTS: 0 } }), /ATTEMPTS/],
    ['a broker with no port', { settings: { KAFKA_BROKERS: ['kafka'] } }, /KAFKA_BROKERS/],
    ['no brokers', { settings: { KAFKA_BROKERS: [] } }, /KAFKA_BROKERS/],
    ['a URL with no scheme', { settings: { ELASTICSEARCH_URL: ['es:9200'] } }, /ELASTICSEARCH/],
    ['a key among the settings', { settings: { OPENAI_API_KEY: 'sk' } }, /OPENAI_API_KEY/],
    ['a key in the clear', { secrets: { OPENAI_API_KEY: 'sk' } }, /OPENAI_API_KEY/],
    ['a key as an extra', gateway({ extraEnv: [{ name: 'DATABASE_URL' }] }), /extraEnv: give/],
    ['no admin key', { secrets: { ANNALS_ADMIN_KEY: null } }, /ANNALS_ADMIN_KEY/],
    ['a port out of range', { service: { port: 99_999 } }, /service.port/],
    ['a malformed size', gateway({ resources: { limits: { memory: '1GB' } } }), /memory/],
    ['a backlog for the gateway', gateway({ autoscaling: { targetBacklog: 5 } }), /targetBacklog/],
    ['scaling to nothing', scaling({ minReplicas: 0 }), /minReplicas/],
    ['a minimum above the maximum', scaling({ minReplicas: 9 }), /above maxReplicas/],
    [
      'KEDA with no Prometheus',
      { ...scaling({}), backlogScaler: { kind: 'keda' } },
      /prometheusUrl/,
    ],
    ['an Ingress with no host', { ingress: { enabled: true } }, /ingress.hosts/],
    ['a model with no server', { settings: { ANNALS_QUERY_MODEL: 'm' } }, /OPENAI_BASE_URL/],
    ['SASL with no login', { settings: { KAFKA_SASL_MECHANISM: 'plain' } }, /KAFKA_PASSWORD/],
    ['a password with no SASL', { secrets: { KAFKA_PASSWORD: { key: 'p' } } }, /SASL_MECHANISM/],
    ['half a certificate', { secrets: { KAFKA_CERT_FILE: { key: 'c' } } }, /KAFKA_KEY_FILE/],
    ['half a login', { settings: { ELASTICSEARCH_USERNAME: 'u' } }, /ELASTICSEARCH_PASSWORD/],
    ['an unknown alert', { prometheusRule: { alerts: { AnnalsSad: {} } } }, /AnnalsSad/],
    [
      'a threshold for an alert that has none',
      { prometheusRule: { alerts: { AnnalsTargetDown: { threshold: 1 } } } },
      /threshold/,
    ],
  ])('are refused for %s', async (_, values, reason) => {
    await expect(render('minimal', values)).rejects.toMatchObject({
      stderr: expect.stringMatching(reason),
    });
  });
});
