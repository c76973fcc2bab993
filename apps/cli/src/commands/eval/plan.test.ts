import { describe, expect, it } from 'vitest';
import { checkOptions, roundsOf } from './plan.js';

describe("an evaluation's plan", () => {
  it('ingests once when only recall options differ, and twice when a setting does', () => {
    expect(roundsOf({ limit: 5, against: { level: 'high' } }, {})).toMatchObject([
      { ways: [{ request: { limit: 5 } }, { request: { limit: 5, thinkingLevel: 'high' } }] },
    ]);
    const set = { ANNALS_PASSAGE_CHARACTERS: '200', ANNALS_TASK_DAYS: '1' };
    expect(
      roundsOf({ set, against: { ANNALS_TASK_DAYS: '2', minScore: '0.5' } }, {}),
    ).toMatchObject([
      { server: { environment: set }, ways: [{ request: { minScore: undefined } }] },
      {
        server: { environment: { ...set, ANNALS_TASK_DAYS: '2' } },
        ways: [{ request: { minScore: 0.5 } }],
      },
    ]);
  });

  it("gives a throw-away server the user's models, and nothing of their deployment", () => {
    const models = { ANNALS_LLM_MODEL: 'm', OPENAI_API_KEY: 'k', ANNALS_MODEL_DIR: '/models' };
    const names =
      'DATABASE_URL KAFKA_BROKERS ELASTICSEARCH_URL ANNALS_DATA_DIR ANNALS_LEDGER_FILE ANNALS_MASTER_KEY ANNALS_HOST ANNALS_URL ANNALS_OIDC_ISSUER OTEL_EXPORTER_OTLP_ENDPOINT';
    const deployment = Object.fromEntries(names.split(' ').map((name) => [name, 'theirs']));
    expect(roundsOf({}, { ...models, ...deployment })[0]!.server).toEqual({
      environment: { ...models, ANNALS_LOG_LEVEL: 'error' },
    });
  });

  it('keeps a key out of the labels', () => {
    expect(roundsOf({ set: { OPENAI_API_KEY: 'hunter2' } }, {})[0]!.ways[0]!.label).toBe(
      'OPENAI_API_KEY=…',
    );
  });

  it.each([
    [{ set: { ANNALS_TASK_DAY: '1' } }, 'ANNALS_TASK_DAY is neither a setting'],
    [{ set: { ANNALS_DATA_DIR: '/mine' } }, 'ANNALS_DATA_DIR cannot be set'],
    [{ against: { ANNALS_TASK_DAYS: 'soon' } }, 'ANNALS_TASK_DAYS: must be a number'],
    [{ against: { thinkingLevel: 'deep' } }, 'thinkingLevel: '],
    [{ url: 'http://127.0.0.1:1', against: { ANNALS_TASK_DAYS: '1' } }, 'cannot be changed'],
    [{ url: 'localhost:1' }, '--url must be'],
    [{ profile: 'ada' }, '--profile needs --url'],
    [{ judgeModel: 'm' }, '--judge-model needs --answers'],
  ])('refuses %j', (options, message) => {
    expect(() => (checkOptions(options), roundsOf(options, {}))).toThrow(message);
  });
});
