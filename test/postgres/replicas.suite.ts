import { afterEach, describe, expect, it } from 'vitest';
import {
  annals,
  chatSettings,
  embeddingSettings,
  emptyStore,
  gate,
  POSTGRES_URL,
  query,
  Server,
  startModel,
  stopServers,
} from '../support/harness.js';
import type { Script } from '../support/scripted-model.js';

afterEach(stopServers);

async function setUp(script?: Script) {
  const model = await startModel(script);
  return {
    model,
    settings: { ...(await emptyStore()), ...chatSettings(model), ...embeddingSettings(model) },
  };
}

describe('two processes on one database', () => {
  it('start together, and make one memory of ten simultaneous repeats', async () => {
    const { settings } = await setUp(
      () => new Promise((resolve) => setTimeout(() => resolve(undefined), 100)),
    );
    const servers = await Promise.all([Server.start(settings), Server.start(settings)]);
    await Promise.all(
      Array.from({ length: 10 }, (_, n) =>
        servers[n % 2]!.profile('p').ingest(['I play the oboe'], { sessionId: `s${n}` }),
      ),
    );
    for (const server of servers) {
      expect((await server.profile('p').recall('oboe')).results).toMatchObject([
        { kind: 'memory', sources: { length: 10 } },
      ]);
    }
  });

  it("take over a paused worker's work, which changes nothing when it comes back", async () => {
    const held = gate();
    const { model, settings } = await setUp(({ prompt }) =>
      prompt === 'extract' ? held.opened : undefined,
    );
    const paused = await Server.start(settings);
    const begun = await paused
      .profile('p')
      .ingest(['I play the oboe'], { wait: false, gather: false });
    await expect.poll(() => model.requests.some(({ prompt }) => prompt === 'extract')).toBe(true);
    await expect.poll(() => paused.profile('p').events('vectors.stored')).toHaveLength(1);
    process.kill(paused.pid!, 'SIGSTOP');
    held.open();

    const other = await Server.start(settings);
    const ended = await other
      .profile('p')
      .ended(begun)
      .finally(() => process.kill(paused.pid!, 'SIGCONT'));
    expect(ended).toMatchObject({ status: 'done', memories: { created: 1 } });
    await expect
      .poll(async () => (await fetch(`${paused.url}/metrics`)).text())
      .toContain('stage="extractor",outcome="lost"');
    expect(await other.profile('p').events('candidates.proposed')).toHaveLength(1);
  });
});

describe('PostgreSQL', () => {
  it('may drop every connection, and Annals carries on', async () => {
    const { settings } = await setUp();
    const profile = (await Server.start(settings)).profile();
    await profile.ingest(['I play the oboe']);
    await query(
      settings.DATABASE_URL!,
      'select pg_terminate_backend(pid) from pg_stat_activity where datname = current_database() and pid <> pg_backend_pid()',
    );
    await expect
      .poll(() => profile.ingest(['I keep bees']).catch(() => null))
      .toMatchObject({ status: 'done' });
    expect(await profile.memories()).toHaveLength(2);
  });

  it('needs a master key, and a login that is no superuser needs only the role', async () => {
    const { settings } = await setUp();
    expect((await annals({ ...settings, ANNALS_MASTER_KEY: undefined }, 'list')).stderr).toContain(
      'ANNALS_MASTER_KEY is needed',
    );

    await query(POSTGRES_URL!, 'create role plain login');
    await query(POSTGRES_URL!, 'create database plain owner plain');
    const plain = {
      ...settings,
      DATABASE_URL: POSTGRES_URL!.replaceAll(/postgres(?=@|$)/g, 'plain'),
    };
    expect((await annals(plain, 'list')).stderr).toContain('grant annals_service to plain');
    await query(POSTGRES_URL!, 'grant annals_service to plain');
    expect((await annals(plain, 'remember', 'I keep bees', '-p', 'a')).code).toBe(0);
    expect((await annals(plain, 'list', '-p', 'b')).stdout).toBe('No memories.\n');
  });
});
