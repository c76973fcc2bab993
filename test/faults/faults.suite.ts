import { appendFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { call, ProfileApi, user } from '../support/api.js';
import { check, PROPERTIES } from './checker/check.js';
import { planted, PLANTS } from './checker/plants.js';
import { type Cluster, startCluster } from './run/cluster.js';
import { recordRun } from './run/record.js';
import { SIZE } from './run/size.js';

const HOURS = 3_600_000;
const folder = mkdtempSync(join(tmpdir(), 'annals-faults-'));
const began = Date.now();

let cluster: Cluster;
let run: Awaited<ReturnType<typeof recordRun>>;
let keepsEvidence = true;

function note(news: string) {
  appendFileSync(join(folder, 'run.log'), `${new Date().toISOString()} ${news}\n`);
}

beforeAll(async () => {
  cluster = await startCluster(folder);
  run = await recordRun(cluster, SIZE, note);
  writeFileSync(join(folder, 'history.json'), JSON.stringify(run.histories));
  console.log(figures());
  keepsEvidence = false;
}, 2 * HOURS);

afterEach(({ task }) => {
  keepsEvidence ||= task.result?.state === 'fail';
});

afterAll(async () => {
  await cluster?.stop();
  if (keepsEvidence) console.error(`The logs and the history are in ${folder}`);
  else rmSync(folder, { recursive: true, force: true });
});

function figures() {
  const log = run.histories.flatMap((history) => history.log);
  const delivered = run.histories.flatMap((history) => history.delivered);
  const logged = (wanted: string) => log.filter(({ type }) => type === wanted).length;
  return {
    ...SIZE,
    seconds: Math.round((Date.now() - began) / 1000),
    faults: run.struck.length,
    sent: run.sent,
    modelCalls: cluster.model.calls,
    events: log.length,
    superseded: logged('memory.superseded'),
    parked: logged('work.parked'),
    retried: logged('ingestion.retried'),
    deliveries: delivered.length,
    redeliveries: delivered.length - new Set(delivered.map(({ id }) => id)).size,
  };
}

describe(`${SIZE.messages} messages over ${SIZE.profiles} profiles, through faults`, () => {
  it('were all acknowledged, while everything was killed, paused or made to fail', () => {
    expect(run.histories.flatMap(({ acknowledged }) => acknowledged)).toHaveLength(SIZE.messages);
    const services =
      'gateway ingest extractor verifier classifier projector retriever consolidator'.split(' ');
    for (const target of [...services, 'Kafka', 'PostgreSQL', 'Elasticsearch']) {
      expect(run.struck).toEqual(expect.arrayContaining([`kill ${target}`, `pause ${target}`]));
    }
    expect(Object.values(cluster.model.calls)).not.toContain(0);
    expect(run.sent.failedRequests).toBeGreaterThan(0);
    expect(figures().superseded).toBeGreaterThan(0);
  });

  it('brought down no process that was not killed', () => {
    expect(cluster.deaths).toEqual([]);
  });

  it.each(PROPERTIES)('show %s', (wanted) => {
    const violations = run.histories.flatMap(check).filter(({ property }) => property === wanted);
    expect(violations.slice(0, 20), `${violations.length} violations`).toEqual([]);
  });
});

describe('the checker, on that run', () => {
  it.each(PLANTS)('finds $fault, planted in the history', (plant) => {
    expect(check(planted(run.histories[0]!, plant))).toContainEqual(
      expect.objectContaining({
        property: plant.property,
        detail: expect.stringMatching(plant.detail),
      }),
    );
  });

  it('finds a message and a document that are really deleted', async () => {
    const { observer } = run.profiles[0]!;
    const history = run.histories[0]!;
    const { database, prefix, settings } = cluster;
    const { id } = history.memories[0]!;
    const document = `${prefix}/_doc/${observer.id}:${id}?routing=${observer.id}&refresh=true`;
    expect((await call('DELETE', `${settings.ELASTICSEARCH_URL}/${document}`)).status).toBe(200);
    await database.query(
      `delete from messages where id = (
         select id from messages where profile_id = $1 order by position desc limit 1)`,
      [observer.id],
    );

    const stored = await observer.messages();
    const live = { ...history.live, ...(await observer.holdings()) };
    expect(check({ ...history, stored, live }).map(({ detail }) => detail)).toEqual(
      expect.arrayContaining([
        expect.stringMatching(/^m\d+ is not stored$/),
        `the index lacks ${id}`,
        'the table messages differs',
      ]),
    );
  });
});

describe('with Elasticsearch down', () => {
  it('ingest accepts, and recall says that it is degraded', async () => {
    const profile = new ProfileApi(cluster, run.profiles.at(-1)!.profile);
    await cluster.servers.elasticsearch!.kill();
    const reply = await profile.call('POST', 'ingest', { messages: [user('I collect maps.')] });
    expect(reply).toMatchObject({ status: 202, body: { messages: { accepted: 1 } } });
    expect(await profile.messages()).toMatchObject([{ content: 'I collect maps.' }]);
    expect((await profile.recall('What do I collect?')).degraded?.length).toBeGreaterThan(0);
  });
});
