import { Ajv } from 'ajv';
import { beforeAll, describe, expect, it, vi } from 'vitest';
import { eventSchemas } from '#contracts';
import {
  annals,
  chatSettings,
  embeddingSettings,
  query,
  run,
  Server,
  startModel,
  startServer,
  user,
} from '../support/harness.js';
import { brokers, kafkaSettings, recordsOf } from '../support/kafka.js';

const kafka = kafkaSettings();
const TOPIC = `${kafka.ANNALS_TOPIC_PREFIX}.memories`;
let server: Server;
let profileId: string;
let recallId: string;

beforeAll(async () => {
  const model = await startModel();
  server = await startServer({
    ...kafka,
    ...chatSettings(model),
    ...embeddingSettings(model),
    ANNALS_ANALYTICS_METADATA: 'app',
  });
  const profile = server.profile('Quillwort');
  const from = (app: string) => ({
    sessionId: 'Quillwort',
    metadata: { app, customer: 'Quillwort' },
  });
  await profile.ingest([user('My boat is called Quillwort.', { id: 'Quillwort' })], from('shop'));
  await profile.ingest(['I keep bees.', 'I play the oboe.'], from('help'));
  const { id } = await profile.remember('I live in Turin.', from('shop'));
  await profile.ok('PATCH', `memories/${id}`, { content: 'I live in Basel.' });
  recallId = (await profile.recall('boat Quillwort', { limit: 1 })).id;
  profileId = (await profile.ok('GET', '')).id;
  await vi.waitUntil(
    async () => (await recordsOf(TOPIC)).some(({ type }) => type === 'recall.served'),
    { timeout: 60_000, interval: 500 },
  );
});

const byId = (a: { id: string }, b: { id: string }) => a.id.localeCompare(b.id);

describe('the analytics topic', () => {
  it("has the log's events in order, by the published schemas", async () => {
    const records = await recordsOf(TOPIC);
    const log = await server.profile('Quillwort').events();
    expect(records.filter(({ version }) => version).map(({ id }) => id)).toEqual(
      log.filter(({ type }) => !/^(vectors|statement)/.test(type)).map(({ id }) => id),
    );
    const [ajv, schemas] = [new Ajv({ validateFormats: false, strict: false }), eventSchemas()];
    for (const record of records) {
      expect(ajv.validate(schemas[record.type]!, record), ajv.errorsText()).toBe(true);
      expect(record).toMatchObject({ namespace: 'default', profile: profileId });
    }
  });

  it('has the model, the tokens, the latency and the allowed metadata, and no personal text', async () => {
    const records = await recordsOf(TOPIC);
    const first = (type: string) => records.find((record) => record.type === type);
    const positive = expect.toSatisfy((value: number) => value > 0);
    expect(first('candidates.verified').data).toMatchObject({
      model: 'scripted',
      usage: { inputTokens: positive },
      latencyMs: positive,
      verdicts: [{ outcome: expect.stringMatching(/pass|correct/), count: 1 }],
    });
    expect(first('memory.superseded').data).toMatchObject({
      reason: 'edited',
      metadata: { app: 'shop' },
    });
    expect(first('recall.served')).toMatchObject({
      id: recallId,
      data: {
        model: 'scripted',
        results: [first('memory.created').data.memoryId],
        latencyMs: positive,
      },
    });
    expect(JSON.stringify(records)).not.toMatch(/quillwort|bees|turin/i);
  });

  it('is replayed, record for record, into another', async () => {
    const [live, copy] = [await recordsOf(TOPIC), `${TOPIC}-copy`];
    const replay = (...args: string[]) => annals({ ANNALS_URL: server.url }, 'replay', ...args);
    expect((await replay('--topic', copy)).stdout).toBe(
      `Published ${live.length} records to ${copy}.\n`,
    );
    expect((await recordsOf(copy)).sort(byId)).toEqual(live.sort(byId));
    expect((await replay('--topic', copy, '--since', '2999-01-01')).stdout).toContain(
      'Published 0 records',
    );
    expect(
      (await replay('--topic', `${kafka.ANNALS_TOPIC_PREFIX}.conversations`)).stderr,
    ).toContain('another use');
  });

  it('tells the example what each app is worth, and a replay does not change that', async () => {
    await annals({ ANNALS_URL: server.url }, 'replay');
    const args = ['--brokers', brokers().join(), '--topic', TOPIC, '--by', 'app', '--json'];
    const { stdout } = await run('npx', ['tsx', 'examples/analytics/main.ts', ...args], {});
    expect(
      JSON.parse(stdout).sort(
        (a: { messages: number }, b: { messages: number }) => b.messages - a.messages,
      ),
    ).toMatchObject([
      { group: 'default/shop', messages: 3, memories: 3, recalledPercent: 33 },
      {
        group: 'default/help',
        messages: 2,
        memories: 2,
        recalledPercent: 0,
        tokensPerRecalledMemory: null,
      },
    ]);
  });
});

describe('the relay', () => {
  it("keeps each profile's order with two replicas at work", async () => {
    const settings = { ...kafkaSettings(), ...embeddingSettings(await startModel()) };
    const first = await startServer(settings);
    const servers = [first, await Server.start(first.settings)];
    const send = (n: number) =>
      servers[n % 2]!.profile(`p${n % 3}`).ingest([`Locker ${n} holds my cables.`], {
        sessionId: `s${n}`,
      });
    await Promise.all(Array.from({ length: 60 }, (_, n) => send(n)));
    const topic = `${settings.ANNALS_TOPIC_PREFIX}.memories`;
    await expect
      .poll(async () => (await query(first.settings.DATABASE_URL!, 'select from outbox')).rowCount)
      .toBe(0);
    const records = await recordsOf(topic);
    expect(
      new Set(records.filter(({ type }) => type === 'ingestion.completed').map(({ id }) => id))
        .size,
    ).toBe(60);
    for (const profile of new Set(records.map((record) => record.profile))) {
      const versions = [
        ...new Set(
          records.filter((record) => record.profile === profile).map(({ version }) => version),
        ),
      ];
      expect(versions).toEqual(versions.toSorted((a, b) => a - b));
    }
  });

  it('makes up for notices that were lost', async () => {
    const away = await startServer({
      ...kafkaSettings(),
      ...embeddingSettings(await startModel()),
      ANNALS_LEASE_SECONDS: '1',
      ANNALS_TOPIC_PARTITIONS: '1',
    });
    const url = away.settings.DATABASE_URL!;
    await query(
      url,
      "insert into turns values ('relay', gen_random_uuid(), now() + interval '1 day')",
    );
    const begun = await away.profile('p').ingest(['I keep bees.'], { wait: false });
    await query(
      url,
      'delete from outbox; delete from turns; update ingestions set recorded_at = 0',
    );
    expect(await (await away.restart()).profile('p').ended(begun)).toMatchObject({
      memories: { created: 1 },
    });
  });
});
