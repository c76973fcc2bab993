import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFile, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { running } from '../scripted/processes.fixtures.js';
import { LocalEmbedder } from './local-embedder.js';

const OPTIONS = {
  model: 'Xenova/all-MiniLM-L6-v2',
  cacheDirectory: join(homedir(), '.cache/annals/models'),
  hubUrl: 'https://huggingface.co',
  workers: 1,
};
const CACHED = join(OPTIONS.cacheDirectory, OPTIONS.model);
const many = (count: number) => Array.from({ length: count }, (_, i) => `Note ${i} is short.`);
const cosine = (a: Float32Array, b: Float32Array) => a.reduce((sum, x, i) => sum + x * b[i]!, 0);

async function start(options = {}) {
  const embedder = new LocalEmbedder({ ...OPTIONS, ...options });
  onTestFinished(() => embedder.close());
  await embedder.settled();
  return embedder;
}

/** A zombie has exited too: in a container, nobody may be there to reap it. */
function isAlive(pid: number) {
  try {
    return !execFileSync('ps', ['-o', 'stat=', '-p', String(pid)]).includes('Z');
  } catch {
    return false;
  }
}

describe('the local embedder', () => {
  it('puts texts of like meaning close together, whatever they are sent with', async () => {
    const embedder = await start();
    const [bees, hobby, train] = await embedder.embed([
      'I keep bees',
      'My hobby is beekeeping',
      'The train is late',
    ]);
    expect(embedder.model).toBe('Xenova/all-MiniLM-L6-v2@384');
    expect(cosine(bees!, hobby!)).toBeGreaterThan(cosine(bees!, train!) + 0.4);
    expect(await embedder.embed(['I keep bees'])).toEqual([bees]);
  });

  it('gives a unit vector for any text, and reads control tokens as text', async () => {
    const embedder = await start();
    const odd = ['', 'x'.repeat(1 << 20), '茶'.repeat(1 << 18), 'a\0b \ud83d', '[SEP]', '[ sep ]'];
    const vectors = await embedder.embed(odd);
    for (const vector of vectors) expect(Math.hypot(...vector)).toBeCloseTo(1);
    expect(vectors[4]).toEqual(vectors[5]);
  });

  it('serves a query, and then a small call, ahead of a backlog that can be called off', async () => {
    const embedder = await start();
    const stop = new AbortController();
    const order: string[] = [];
    const backlog = embedder.embed(many(5_000), { signal: stop.signal });
    await embedder.embed(['first']);
    await Promise.all([
      embedder.embed(['small']).then(() => order.push('small')),
      embedder.embed(['query'], { urgent: true }).then(() => order.push('query')),
    ]);
    stop.abort('called off');
    await expect(backlog).rejects.toBe('called off');
    expect(order).toEqual(['query', 'small']);
  });

  it('starts a second process only under load, and leaves none when closed', async () => {
    const embedder = await start({ workers: 2 });
    await embedder.embed(many(10));
    expect(running()).toHaveLength(1);
    const backlog = embedder.embed(many(5_000)).catch((error) => error);
    await embedder.embed(['first']);
    expect(running()).toHaveLength(2);
    await embedder.close();
    expect(await backlog).toMatchObject({ kind: 'unavailable' });
    expect(running()).toEqual([]);
  });

  it('outlives Ctrl-C, and loses no text when its process crashes', async () => {
    const embedder = await start();
    const [worker] = running();
    worker!.kill('SIGINT');
    const before = await embedder.embed(many(30));
    expect(running()).toEqual([worker]);
    const after = embedder.embed(many(30));
    worker!.kill('SIGKILL');
    expect(await after).toEqual(before);
  });

  it('leaves no process behind when its parent is killed', async () => {
    const program = `
      import { subscribe } from 'node:diagnostics_channel';
      import { LocalEmbedder } from ${JSON.stringify(join(import.meta.dirname, 'local-embedder.ts'))};
      let worker;
      subscribe('child_process', (message) => (worker = message.process));
      await new LocalEmbedder(${JSON.stringify(OPTIONS)}).embed(['ready']);
      console.log(String(worker.pid));`;
    const parent = spawn(process.execPath, ['--import=tsx', '--input-type=module', '-e', program]);
    onTestFinished(() => void parent.kill('SIGKILL'));
    const pid = Number(await once(parent.stdout, 'data'));
    expect(isAlive(pid)).toBe(true);
    parent.kill('SIGKILL');
    await vi.waitUntil(() => !isAlive(pid), 30_000);
  });

  it('says why a model will not load, and takes it up once it is mended', async () => {
    await (await start()).close();
    const folder = await mkdtemp(join(tmpdir(), 'annals-model-'));
    onTestFinished(() => rm(folder, { recursive: true }));
    for (const file of ['tokenizer.json', 'tokenizer_config.json']) {
      await copyFile(join(CACHED, file), join(folder, file));
    }
    await writeFile(join(folder, 'model.onnx'), 'no model');

    const embedder = await start({ model: folder });
    expect(embedder.state).toEqual({
      status: 'unavailable',
      reason: expect.stringMatching(/could not run .*protobuf/i),
    });
    await expect(embedder.embed(['one'])).rejects.toMatchObject({ kind: 'unavailable' });

    await copyFile(join(CACHED, 'onnx/model_quantized.onnx'), join(folder, 'model.onnx'));
    await vi.waitUntil(() => embedder.state.status === 'ready', 60_000);
    expect(await embedder.embed(['one'])).toHaveLength(1);
  });
});
