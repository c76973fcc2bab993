import { randomUUID } from 'node:crypto';
import { beforeAll, describe, expect, it, vi } from 'vitest';
import { JSON_LINES, type Recall } from '#contracts';
import {
  annals,
  assistant,
  call,
  embeddingSettings,
  ProfileApi,
  type Server,
  startModel,
  startServer,
} from '../support/harness.js';

const NOTES = [
  'My bicycle is a green Brompton.',
  'I keep the spare key under the blue flowerpot.',
  'My sister Ada lives in Porto.',
  'I am allergic to walnuts.',
  'I play the cello on Thursdays.',
  'My manager is called Priya.',
  'I drink my coffee black.',
  'Our cat is named Pixel.',
  'I was born in Tartu.',
  'I work as a surveyor.',
  'My favourite film is Stalker.',
  'I swim at the lido in summer.',
];
const KEY = 'Where do I keep the spare key?';
const ALL = 'What do you know about me and my life?';
const PATIENT = { timeout: 60_000, interval: 250 };

let server: Server;
beforeAll(async () => {
  server = await startServer(embeddingSettings(await startModel()));
});

class Tenant extends ProfileApi {
  constructor(
    readonly namespace: string,
    name: string,
  ) {
    super(server, name);
  }

  get base() {
    return `${server.url}/v1/namespaces/${this.namespace}`;
  }

  override get url() {
    return `${this.base}/profiles/${this.name}`;
  }

  feedback({ id }: { id: string }, report: object) {
    return this.call('POST', 'feedback', { recallId: id, ...report });
  }

  async steer(controller: object) {
    expect((await call('PATCH', `${this.base}/settings`, { controller })).status).toBe(200);
  }

  async report(name: 'controller' | 'metrics') {
    return (await call('GET', `${this.base}/${name}`)).body;
  }

  async reports() {
    return (await this.events('feedback.given')).map(({ data }) => data);
  }
}

/** A profile in a namespace of its own. */
async function tenant(notes = NOTES.slice(0, 3)) {
  const name = randomUUID();
  await call('POST', `${server.url}/v1/namespaces`, { name });
  const profile = new Tenant(name, 'ann');
  await profile.ingest(notes, { sessionId: 'notes' });
  return profile;
}

const first = ({ results }: Recall) => results.slice(0, 1).map(({ id }) => id);

describe('feedback', () => {
  it('is taken straight after the recall, and has one effect however often it is sent', async () => {
    const ann = await tenant();
    const recall = await ann.recall(KEY, { sessionId: 'notes' });
    const report = { used: first(recall), outcome: 'success' };
    const replies = await Promise.all([1, 2, 3].map(() => ann.feedback(recall, report)));
    expect(replies.map(({ status }) => status)).toEqual([202, 202, 202]);
    expect(replies.filter(({ body }) => body.recorded)).toHaveLength(1);
    expect(await ann.reports()).toMatchObject([
      {
        ...report,
        recallId: recall.id,
        sessionId: expect.any(String),
        usedRanks: [1],
        ended: { steps: [recall.id], tokens: recall.tokens },
      },
    ]);
    expect((await ann.feedback(recall, { outcome: 'failure' })).status).toBe(409);
  });

  it("refuses an unknown recall, another profile's, and a result that was not served", async () => {
    const ann = await tenant();
    const bob = new Tenant(ann.namespace, 'bob');
    await bob.remember('I live in Leeds.');
    const recall = await ann.recall(KEY, { limit: 1 });
    expect((await ann.feedback({ id: randomUUID() }, { outcome: 'success' })).status).toBe(404);
    expect((await bob.feedback(recall, { outcome: 'success' })).status).toBe(404);
    expect(await ann.feedback(recall, { used: [...first(recall), randomUUID()] })).toMatchObject({
      status: 400,
      body: { errors: [{ field: 'used.1' }] },
    });
    expect([...(await ann.reports()), ...(await bob.reports())]).toEqual([]);
  });

  it("counts an included profile's result as used, and keeps its id out of the log", async () => {
    const team = await tenant();
    const bob = new Tenant(team.namespace, 'bob');
    await bob.remember('I live in Leeds.');
    const recall = await bob.recall(KEY, { include: ['ann'] });
    expect(recall.results[0]?.profile).toBe('ann');
    await bob.feedback(recall, { used: first(recall) });
    expect(await bob.reports()).toMatchObject([{ used: [], usedRanks: [1] }]);
    expect(await team.reports()).toEqual([]);
  });

  it("finds the session of a recall that came before the profile's first write", async () => {
    const newcomer = new Tenant('default', 'newcomer');
    const recall = await newcomer.recall(KEY, { sessionId: 'first' });
    await newcomer.ingest(['Hello'], { sessionId: 'first' });
    await newcomer.ingest(['Hello again'], { sessionId: 'second' });
    await newcomer.feedback(recall, { outcome: 'success' });
    const [ingested] = await newcomer.events('conversation.ingested');
    expect(await newcomer.reports()).toMatchObject([{ sessionId: ingested.data.sessionId }]);
  });

  it('makes no profile, needs consent, and names nothing that was erased', async () => {
    const ann = await tenant();
    const nobody = new Tenant(ann.namespace, 'nobody');
    expect(await nobody.feedback(await nobody.recall(KEY), { outcome: 'failure' })).toMatchObject({
      status: 202,
      body: { recorded: false },
    });
    expect((await nobody.ok('GET', '')).id).toBeNull();

    const recall = await ann.recall(KEY);
    await ann.ok('PUT', 'consent', { granted: false });
    expect((await ann.feedback(recall, { outcome: 'success' })).status).toBe(403);
    await ann.ok('PUT', 'consent', { granted: true });
    await ann.ok('DELETE', 'sessions/notes');
    await ann.feedback(recall, { used: first(recall) });
    expect(await ann.reports()).toMatchObject([{ used: [], usedRanks: [1] }]);

    await ann.ok('DELETE', '');
    await ann.remember('I live in Leeds.');
    expect((await ann.feedback(recall, { outcome: 'success' })).status).toBe(404);
  });
});

it('measures use, contradictions, tokens an episode and recovery, by namespace and for Prometheus', async () => {
  const ann = await tenant(['I live in Turin.', NOTES[1]!]);
  await ann.ingest(['I live in Basel now.']);
  const recalls = [];
  for (const outcome of [undefined, 'failure', 'success']) {
    const recall = await ann.recall(KEY, { sessionId: 'errand', limit: 2 });
    await ann.feedback(recall, { used: outcome === 'success' ? first(recall) : [], outcome });
    recalls.push(recall);
  }
  const tokens = 3 * recalls[0]!.tokens;
  await vi.waitFor(async () => {
    expect(await ann.report('metrics')).toMatchObject({
      recalls: { count: 3, results: 6, tokens },
      use: { retrieved: 6, used: 1, rate: 0.167 },
      contradictions: { memories: 3, contradicted: 1, rate: 0.333 },
      episodes: { count: 2, success: 1, failure: 1, tokensPerEpisode: tokens / 2 },
      recovery: { attempts: 1, recovered: 1, rate: 1 },
    });
  }, PATIENT);
  expect((await call('GET', `${ann.base}/metrics?days=0`)).status).toBe(400);
  if (process.env.TEST_SIZE === 'processes') return;
  const { body } = await call('GET', `${server.url}/metrics`);
  expect(body).toContain('annals_episodes_total{outcome="success",after="failure"} 1');
  expect(body).toMatch(/annals_feedback_results_total\{state="used"\} [1-9]/);
  expect(body).toMatch(/annals_contradictions_total [1-9]/);
});

describe('the controller', () => {
  /** So dear that a few reports outweigh the priors. */
  const DEAR = { tokenPrice: 1 };
  const idsOf = ({ results }: Recall) => results.map(({ id }) => id);
  const countsOf = async (profile: Tenant) =>
    (await profile.report('controller')).table.map(({ count }: { count: number }) => count);
  let ann: Tenant;
  let usual: string[];

  beforeAll(async () => {
    ann = await tenant(NOTES);
    await ann.steer({ mode: 'off', ...DEAR });
    usual = idsOf(await ann.recall(ALL));
  });

  it('changes nothing in shadow, learns from what was used, and reports what it would change', async () => {
    expect(usual).toHaveLength(10);
    await ann.steer({ mode: 'shadow' });
    for (let episode = 0; episode < 30; episode++) {
      const recall = await ann.recall(ALL);
      expect(idsOf(recall)).toEqual(usual);
      await ann.feedback(recall, { used: first(recall), outcome: 'success' });
    }
    const { shadow, table } = await ann.report('controller');
    expect(shadow).toMatchObject({ recalls: 30, changed: 30, verdicts: { same: 30, worse: 0 } });
    expect(shadow.proposedTokens).toBeLessThan(shadow.tokens);
    expect(table).toContainEqual(expect.objectContaining({ count: 30 }));
    const { stdout } = await annals({}, 'controller', '--url', server.url, '-n', ann.namespace);
    expect(stdout).toContain('It would have changed 30 of the 30 recalls');
  });

  it('serves less once it is on, but never less than a caller asked for', async () => {
    await ann.steer({ mode: 'on' });
    const recall = await ann.recall(ALL);
    expect(recall.results.length).toBeLessThan(5);
    expect(first(recall)).toEqual(usual.slice(0, 1));
    expect(idsOf(await ann.recall(ALL, { limit: 10 }))).toEqual(usual);
    expect(idsOf(await ann.recall(ALL, { maxTokens: 5000 }))).toEqual(usual);
    await ann.feedback(recall, { outcome: 'partial' });
    const { length: k } = recall.results;
    expect((await ann.reports()).at(-1).decisions).toMatchObject([
      { point: 'recall', acted: true, k, tokens: recall.tokens, latencyMs: expect.any(Number) },
    ]);
  });

  it('retries after a failure with what the session has not seen, unless a level is stated', async () => {
    const failed = await ann.recall(ALL, { sessionId: 'stuck' });
    await ann.feedback(failed, { outcome: 'failure' });
    expect(first(await ann.recall(ALL, { sessionId: 'stuck', thinkingLevel: 'medium' }))).toEqual(
      first(failed),
    );
    const retried = await ann.recall(ALL, { sessionId: 'stuck' });
    expect(retried.results).toHaveLength(10);
    expect(idsOf(failed)).not.toContain(retried.results[0]!.id);
  });

  it('as a canary acts on some sessions, and always on the same', async () => {
    await ann.steer({ mode: 'canary', canaryShare: 0.5 });
    const isCut = async (_: unknown, at: number) =>
      (await ann.recall(ALL, { sessionId: `session ${at}` })).results.length < 10;
    const cut = await Promise.all(Array.from({ length: 18 }, isCut));
    expect(new Set(cut).size).toBe(2);
    expect(await Promise.all(cut.map(isCut))).toEqual(cut);
  });

  it('comes with an export into another namespace', async () => {
    const copy = new Tenant((await tenant()).namespace, 'copy');
    await copy.steer(DEAR);
    const [body, headers] = [await ann.ok('GET', 'export'), { 'content-type': JSON_LINES }];
    for (let times = 0; times < 2; times++)
      expect((await call('POST', `${copy.url}/import`, body, headers)).status).toBeLessThan(300);
    expect(await copy.reports()).toEqual(await ann.reports());
    expect((await copy.report('controller')).table).toEqual((await ann.report('controller')).table);
  });

  it('asks for a consolidation once recalls have been of no use', async () => {
    const bob = await tenant();
    await bob.steer({ mode: 'on' });
    const runs = async () => (await bob.ok('GET', 'consolidations')).items;
    for (const sessionId of ['a', 'b', 'c'])
      await bob.feedback(await bob.recall(KEY, { sessionId }), { used: [] });
    expect(await runs()).toEqual([]);
    await bob.recall(KEY, { sessionId: 'd' });
    await expect.poll(runs, { interval: 500 }).toHaveLength(1);
  });

  it('leads with the procedure that an earlier success left', async () => {
    const bob = await tenant(['The backups are on the grey disk.']);
    const called = { name: 'rotate_backups', arguments: '{"disk":"grey"}' };
    const goal = 'Please rotate the backups.';
    const recall = await bob.recall(goal, { sessionId: 'chore' });
    await bob.ingest(
      [
        goal,
        assistant('', { tool_calls: [{ id: '1', type: 'function', function: called }] }),
        { role: 'tool', tool_call_id: '1', name: called.name, content: 'ok' },
      ],
      { sessionId: 'chore' },
    );
    await bob.feedback(recall, { outcome: 'success' });
    await bob.ok('POST', 'consolidate', { wait: true });
    await bob.steer({ mode: 'on' });
    const planned = await bob.recall('How do I rotate the backups?');
    expect(planned.results[0]).toMatchObject({ type: 'instruction', origin: 'derived' });
    await bob.feedback(planned, { outcome: 'success' });
    expect((await bob.reports()).at(-1).decisions).toMatchObject([{ action: 'plan' }]);
  });

  it('keeps its table through a rebuild, and loses what an erased profile taught it', async () => {
    const counts = await countsOf(ann);
    expect(Math.max(...counts)).toBeGreaterThanOrEqual(30);
    await ann.ok('POST', 'rebuild');
    expect(await countsOf(ann)).toEqual(counts);
    await ann.ok('DELETE', '');
    expect(await countsOf(ann)).toEqual([0, 0, 0, 0]);
  });
});
