import { execFileSync, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { afterAll, afterEach, describe, expect, it } from 'vitest';
import { ProfileApi } from '../support/api.js';
import { startScriptedModel } from '../support/scripted-model.js';
import { environmentWith, run } from '../support/server.js';
import { type Environment, ROOT } from '../support/stores.js';

const MAIN = join(ROOT, 'dist/bundle/cluster.js');
const scratch = mkdtempSync(join(tmpdir(), 'annals launcher '));
const stops: (() => Promise<unknown>)[] = [];

afterEach(() => Promise.all(stops.splice(0).map((stop) => stop())));
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

function processes() {
  return execFileSync('ps', ['-A', '-o', 'pid=,ppid=,stat='], { encoding: 'utf8' })
    .split('\n')
    .map((row) => row.trim().split(/\s+/))
    .filter(([, , state]) => state?.startsWith('Z') === false)
    .map(([pid, parent]) => ({ pid: Number(pid), parent: Number(parent) }));
}

function descendantsOf(ancestor: number, all = processes()): number[] {
  return all.flatMap(({ pid, parent }) =>
    parent === ancestor ? [pid, ...descendantsOf(pid, all)] : [],
  );
}

const stillRunning = (pids: number[]) => processes().filter(({ pid }) => pids.includes(pid));

async function launch(settings: Environment, ...args: string[]) {
  const child = spawn(process.execPath, [MAIN, ...args], { env: environmentWith(settings) });
  const exited = once(child, 'exit');
  const stop = async (signal: NodeJS.Signals = 'SIGTERM') => {
    child.kill(signal);
    return (await exited)[0];
  };
  stops.push(stop);
  let errors = '';
  child.stderr.on('data', (data) => (errors += data));
  const [welcome] = await Promise.race([once(child.stdout, 'data'), exited]);
  const url = /^.* listening on (\S+)\n/.exec(String(welcome))?.[1];
  if (url === undefined) throw new Error(errors);

  const file = join(settings.ANNALS_DATA_DIR!, 'cluster.json');
  const addresses = () => JSON.parse(readFileSync(file, 'utf8'));
  return { url, stop, file, addresses, family: () => descendantsOf(child.pid!) };
}

const inNewFolder = () => ({ ANNALS_DATA_DIR: join(scratch, randomUUID()), ANNALS_PORT: '0' });

async function onTheSuitesServers() {
  const name = `launcher_${randomUUID().slice(0, 8)}`;
  const database = new URL(process.env.TEST_POSTGRES_URL!);
  const client = new pg.Client(database.href);
  await client.connect();
  await client.query(`create database ${name}`).finally(() => client.end());
  database.pathname = name;
  const model = await startScriptedModel();
  stops.push(model.close);
  return {
    ...inNewFolder(),
    DATABASE_URL: database.href,
    KAFKA_BROKERS: process.env.TEST_KAFKA_BROKERS!,
    ELASTICSEARCH_URL: process.env.TEST_ELASTICSEARCH_URL!,
    ANNALS_TOPIC_PREFIX: name,
    ANNALS_TOPIC_PARTITIONS: '1',
    ANNALS_INDEX_PREFIX: name,
    ANNALS_INDEX_SHARDS: '1',
    ANNALS_EMBEDDING_BASE_URL: model.url,
    ANNALS_EMBEDDING_MODEL: 'words',
  };
}

describe('npm run cluster', { timeout: 300_000 }, () => {
  it('starts the servers and services, remembers, and leaves nothing running', async () => {
    const settings = inNewFolder();
    const cluster = await launch(settings);
    expect(cluster.addresses()).toMatchObject({
      url: cluster.url,
      kafkaBrokers: [expect.stringMatching(/^127\.0\.0\.1:\d+$/)],
      elasticsearchUrl: expect.stringMatching(/^http:\/\/127\.0\.0\.1:/),
      databaseUrl: expect.stringMatching(/^postgres:.*@127\.0\.0\.1:/),
      services: { length: 8 },
    });
    for (const secret of ['cluster.json', 'cluster/master.key']) {
      expect(statSync(join(settings.ANNALS_DATA_DIR, secret)).mode & 0o077).toBe(0);
    }
    expect(statSync(scratch).mode & 0o077).toBe(0);

    const profile = new ProfileApi(cluster, 'ada');
    expect(await profile.ingest(['I live in Turin.'])).toMatchObject({ status: 'done' });
    expect((await profile.current('Where do I live?')).join()).toContain('Turin');

    const second = await run(process.execPath, [MAIN], settings);
    expect(second).toMatchObject({ code: 1, stderr: expect.stringContaining('Another cluster') });
    expect(existsSync(cluster.file)).toBe(true);

    const family = cluster.family();
    expect(family.length).toBeGreaterThan(10);
    expect(await cluster.stop('SIGINT')).toBe(0);
    await expect.poll(() => stillRunning(family), { timeout: 2000 }).toEqual([]);
    expect(existsSync(cluster.file)).toBe(false);
  });

  it('brings back a service that dies, and takes all with it when it is killed', async () => {
    const cluster = await launch(await onTheSuitesServers(), '--replicas', '2');
    const named = (wanted: string) =>
      cluster.addresses().services.filter(({ name }: { name: string }) => name === wanted);
    expect(named('extractor')).toHaveLength(2);

    const [ingest] = named('ingest');
    process.kill(ingest.pid, 'SIGKILL');
    await expect.poll(() => named('ingest')[0].pid).not.toBe(ingest.pid);
    const profile = new ProfileApi(cluster, 'ada');
    expect(await profile.ingest(['I live in Turin.'])).toMatchObject({ status: 'done' });

    const family = cluster.family();
    await cluster.stop('SIGKILL');
    await expect.poll(() => stillRunning(family), { timeout: 10_000 }).toEqual([]);
  });

  it('stops with the message of a service that cannot start', async () => {
    const settings = await onTheSuitesServers();
    const { code, stdout, stderr } = await run(process.execPath, [MAIN], {
      ...settings,
      DATABASE_URL: `${settings.DATABASE_URL}_absent`,
    });
    expect({ code, stdout }).toEqual({ code: 1, stdout: '' });
    expect(stderr).toMatch(/annals: \w+ did not start[^]*_absent/);
  });
});
