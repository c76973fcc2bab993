import { afterAll, beforeAll, expect, it } from 'vitest';
import type { Act, Consolidation } from '#contracts';
import {
  chatSettings,
  embeddingSettings,
  emptyStore,
  gate,
  query,
  Server,
  startModel,
  stopServers,
} from '../support/harness.js';
import type { ScriptedModel } from '../support/scripted-model.js';

let model: ScriptedModel;
let servers: Server[];

beforeAll(async () => {
  model = await startModel();
  const { OPENAI_BASE_URL, ANNALS_BACKOFF_SECONDS } = chatSettings(model);
  const settings = {
    ...(await emptyStore()),
    ...embeddingSettings(model),
    ...{ OPENAI_BASE_URL, ANNALS_BACKOFF_SECONDS },
    ANNALS_VERIFICATION_MODEL: 'scripted',
    ANNALS_SYNTHESIS_MODEL: 'scripted',
    ANNALS_LEASE_SECONDS: '2',
  };
  servers = await Promise.all([Server.start(settings), Server.start(settings)]);
});
afterAll(stopServers);

/** Gives a profile one thing to merge, one to expire and one to distil. */
async function fill(name: string) {
  const profile = servers[0]!.profile(name);
  await profile.remember('Ana is a fan of jazz', { topicKey: 'music' });
  await profile.remember('Ana is a fan of jazz');
  await profile.remember('Renew the permit', { type: 'task', timestamp: '2024-01-01' });
  for (const day of ['02', '09', '16'])
    await profile.ingest(['I went swimming today.'], {
      sessionId: day,
      timestamp: `2024-04-${day}`,
    });
  return profile;
}

const ONCE_EACH = ['distilled', 'expired', 'merged'];
const kindsIn = (acts: Act[]) => acts.flatMap(({ kind }) => (kind === 'linked' ? [] : kind)).sort();

it('does each thing once, though two processes are asked at once and again', async () => {
  const profile = await fill('at once');
  const runs = await Promise.all(
    Array.from({ length: 6 }, (_, n) =>
      profile.on(servers[n % 2]!).ok<Consolidation>('POST', 'consolidate', { wait: true }),
    ),
  );
  expect(runs.map(({ status }) => status)).toEqual(Array(6).fill('done'));
  expect(kindsIn(await profile.every('acts'))).toEqual(ONCE_EACH);
  expect(await profile.events('consolidation.completed')).toHaveLength(
    new Set(runs.map(({ id }) => id)).size,
  );
});

it("takes over a paused process's run, and refuses what that one planned", async () => {
  const profile = await fill('paused');
  const [first, second] = [servers[0]!, servers[1]!];
  const held = gate();
  model.requests.length = 0;
  model.script = ({ prompt }) => (prompt === 'review' ? held.opened : undefined);
  process.kill(second.pid!, 'SIGSTOP');
  const { id } = await profile.ok<Consolidation>('POST', 'consolidate', {});
  await expect.poll(() => model.requests.some(({ prompt }) => prompt === 'review')).toBe(true);
  process.kill(first.pid!, 'SIGSTOP');
  process.kill(second.pid!, 'SIGCONT');
  const other = profile.on(second);
  await expect
    .poll(async () => (await other.ok('GET', `consolidations/${id}`)).status)
    .toBe('done');

  const events = await other.events();
  held.open();
  process.kill(first.pid!, 'SIGCONT');
  await expect.poll(() => first.metrics()).toMatch(/stage="consolidator",outcome="lost"/);
  expect(await other.events()).toEqual(events);
  expect(kindsIn(await other.every('acts'))).toEqual(ONCE_EACH);
});

it("keeps a model's insight that code and the verifier bear out, and drops one that invents", async () => {
  const profile = servers[0]!.profile('insight');
  await profile.ingest([
    'I bought running shoes yesterday.',
    'I joined a running club last week.',
    'I signed up for a marathon today.',
  ]);
  const insight = { evidence: [1, 2, 3], subject: 'user' };
  const insights = [
    { ...insight, theme: 'running', content: 'The user is taking up running.' },
    { ...insight, theme: 'travel', content: 'The user is running the marathon in Berlin.' },
  ];
  model.script = ({ prompt }) => (prompt === 'reflect' ? { json: { insights } } : undefined);
  expect(await profile.ok('POST', 'consolidate', { wait: true })).toMatchObject({ reflected: 1 });
  expect((await profile.memories()).filter(({ origin }) => origin === 'derived')).toMatchObject([
    {
      content: insights[0]!.content,
      extractedBy: { model: 'scripted' },
      derivedFrom: { length: 3 },
    },
  ]);
});

it('ranks the memories that an earlier release projected, as a replay would', async () => {
  const profile = await fill('upgraded');
  const { id } = await profile.ok('GET', '');
  const url = servers[0]!.settings.DATABASE_URL!;
  const rows = async () =>
    (await query(url, `select * from memories where profile_id = '${id}' order by version`)).rows;
  const before = await rows();
  await query(
    url,
    `update memories set (type, importance, fades, renewed_at, recorded_at, keep_rank) = (null, null, null, null, null, null) where profile_id = '${id}'`,
  );
  expect(
    await profile.ok('POST', 'consolidate/preview', { lifecycle: { graceDays: 0, budget: 1 } }),
  ).toMatchObject({ expired: 1, weak: 3, overBudget: 1 });
  expect(await rows()).toEqual(before);
});

it('goes by the rules while the model is away', async () => {
  const profile = await fill('outage');
  model.script = () => ({ status: 500 });
  expect(await profile.ok('POST', 'consolidate', { wait: true })).toMatchObject({
    merged: 1,
    expired: 1,
    distilled: 1,
  });
});
