import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { type Example, podsOf, render, SERVICES } from './chart.js';
import { settingsOf } from './environment.js';
import { fileOf, ROOT } from './run.js';
import { SECRET_NAMES } from './settings-schema.js';

const EVERY_SECRET = {
  secrets: Object.fromEntries(SECRET_NAMES.map((name) => [name, { key: name }])),
};
const ENDPOINT = { ANNALS_EMBEDDING_MODEL: 'e', ANNALS_EMBEDDING_BASE_URL: 'https://e.example/v1' };

const containersOf = async (example: Example, values?: object) =>
  Object.values(podsOf(await render(example, values))).map(({ spec }) => spec.containers[0]);

/** What the kubelet would make of each container's variables, by component. */
async function environmentsOf(example: Example, values?: object) {
  const file = fileOf('a certificate');
  const resolve = ({ name, value }: { name: string; value?: string }) => {
    if (value === undefined) return name === 'DATABASE_URL' ? 'postgres://db/a' : 'k'.repeat(32);
    if (value.startsWith('/etc/annals/')) return file;
    return value.replace(/\$\$|\$\(\w+\)/g, (found) => (found === '$$' ? '$' : 'expanded'));
  };
  return Object.fromEntries(
    (await containersOf(example, values)).map(({ name, env }) => {
      expect(new Set(env.map((each) => each.name)).size).toBe(env.length);
      return [name, Object.fromEntries(env.map((each) => [each.name, resolve(each)]))];
    }),
  );
}

async function holdersOf(example: Example, values?: object) {
  const environments = Object.entries(await environmentsOf(example, values));
  return (variable: string) =>
    environments.flatMap(([name, environment]) => (variable in environment ? [name] : [])).sort();
}

describe("the chart's containers", () => {
  it.each<[string, Example, object]>([
    ['the least', 'minimal', {}],
    ['everything', 'production', {}],
    ['every secret', 'production', EVERY_SECRET],
    ['an embedding endpoint', 'production', { settings: ENDPOINT }],
    [
      'a local model server',
      'minimal',
      { settings: { ANNALS_LLM_MODEL: 'm', OPENAI_BASE_URL: 'http://m' } },
    ],
  ])('get settings that Annals accepts, with %s', async (_, example, values) => {
    const environments = await environmentsOf(example, values);
    expect(Object.keys(environments)).toEqual([...SERVICES, 'migrate']);
    for (const environment of Object.values(environments)) {
      expect(settingsOf(environment)).toMatchObject({ ANNALS_HOST: '0.0.0.0', ANNALS_PORT: 7411 });
    }
  });

  it('get each value as it was written', async () => {
    const settings = {
      ANNALS_EXTRACTION_GUIDANCE: 'Keep "prices": $5, $$ and $(ANNALS_HOST).\n# Größe <b> {{ x }}',
      ANNALS_MAX_REQUEST_BYTES: 123_456_789,
      ANNALS_BACKOFF_SECONDS: 0.25,
      ANNALS_INDEX_REPLICAS: 0,
      KAFKA_TLS: false,
      ANNALS_ANALYTICS_METADATA: ['plan', 'region'],
    };
    const { ingest } = await environmentsOf('production', { settings });
    expect(settingsOf(ingest!)).toMatchObject({
      ...settings,
      ANNALS_INBOUND_TOPICS: [{ topic: 'support.chats', mapping: { messages: '/value/turns' } }],
    });
  });

  it("take a service's own settings over the others, a zero included", async () => {
    const { projector, ingest } = await environmentsOf('minimal', {
      settings: { ANNALS_INDEX_REPLICAS: 2 },
      services: { projector: { settings: { ANNALS_INDEX_REPLICAS: 0 } } },
    });
    expect([projector?.ANNALS_INDEX_REPLICAS, ingest?.ANNALS_INDEX_REPLICAS]).toEqual(['0', '2']);
  });

  it('get only the secrets that they use', async () => {
    const holders = await holdersOf('production', { ...EVERY_SECRET, settings: ENDPOINT });
    const allBut = (...names: string[]) =>
      [...SERVICES, 'migrate'].filter((name) => !names.includes(name)).sort();
    expect(holders('ANNALS_ADMIN_KEY')).toEqual(SERVICES);
    for (const name of ['ANNALS_MASTER_KEY', 'DATABASE_URL']) {
      expect(holders(name)).toEqual(allBut('gateway'));
    }
    for (const name of SECRET_NAMES.filter((each) => each.startsWith('KAFKA_'))) {
      expect(holders(name)).toEqual(allBut('gateway', 'retriever'));
    }
    for (const name of SECRET_NAMES.filter((each) => /^ELASTICSEARCH_|EMBEDDING/.test(each))) {
      expect(holders(name)).toEqual(['classifier', 'consolidator', 'projector', 'retriever']);
    }
    expect(holders('OPENAI_API_KEY')).toEqual([
      'classifier',
      'consolidator',
      'extractor',
      'ingest',
      'retriever',
      'verifier',
    ]);
  });

  it("get no model's key for a job that is left to rules", async () => {
    const settings = { ANNALS_CLASSIFICATION_MODEL: 'none', ANNALS_VERIFICATION_MODEL: 'none' };
    const holders = await holdersOf('production', { settings });
    expect(holders('OPENAI_API_KEY')).toEqual(['consolidator', 'extractor', 'ingest', 'retriever']);
    expect(holders('ELASTICSEARCH_API_KEY')).toEqual(['consolidator', 'projector', 'retriever']);
  });

  it("share the language model's key with an embedding endpoint on its host only", async () => {
    const apart = await holdersOf('production', { settings: ENDPOINT });
    const together = await holdersOf('production', {
      settings: { ...ENDPOINT, OPENAI_BASE_URL: 'https://e.example/chat' },
    });
    expect(apart('OPENAI_API_KEY')).not.toContain('projector');
    expect(together('OPENAI_API_KEY')).toContain('projector');
  });

  it("lead the gateway to the release's own Services, and its command to itself", async () => {
    const { gateway } = await environmentsOf('minimal', { fullnameOverride: 'blue' });
    expect(settingsOf(gateway!)).toMatchObject({
      ANNALS_URL: 'http://127.0.0.1:7411',
      ANNALS_INGEST_URL: ['http://blue-ingest:7411'],
      ANNALS_RETRIEVER_URL: ['http://blue-retriever:7411'],
      ANNALS_PROJECTOR_URL: ['http://blue-projector:7411'],
    });
  });

  it('run programs that exist', async () => {
    const services = (await containersOf('minimal')).filter(({ name }) => name !== 'migrate');
    const sources = services.map(({ args }) => args[1]!.replace(/^dist\/(.*)js$/, '$1ts'));
    expect(sources.filter((source) => existsSync(join(ROOT, source)))).toHaveLength(8);
  });
});
