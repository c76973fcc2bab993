import { readdir, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import type { LocalModelOptions } from '../local/local-model-options.js';
import { tinyBert } from '../onnx/tiny-bert.fixtures.js';
import { startScriptedHub } from '../scripted/hub.fixtures.js';
import { running } from '../scripted/processes.fixtures.js';
import { LocalReranker } from './local-reranker.js';

const PASSAGES = ['c', 'h g f e d', 'd d a', 'b a c e g h f'];
/** For the query "a b", from a separately written graph in 32-bit floats. */
const LOGITS = [-0.2365, -0.0088, -0.1589, 0.0116].map((logit) => expect.closeTo(logit, 1.5));

async function open(options: Omit<LocalModelOptions, 'workers'>) {
  const reranker = new LocalReranker({ workers: 2, ...options });
  onTestFinished(() => reranker.close());
  await reranker.settled();
  return reranker;
}

async function start(files = tinyBert()) {
  const hub = await startScriptedHub((file, response) =>
    response.writeHead(file in files ? 200 : 404).end(files[file]),
  );
  const states: string[] = [];
  const reranker = await open({
    ...hub,
    model: 'acme/tiny',
    onState: ({ status }) => states.push(status),
  });
  return { hub, reranker, states };
}

function fakeTimeouts() {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
}

describe('the local reranker', () => {
  it('scores a relevant passage above others, whatever it is sent with', async () => {
    const reranker = await open({
      model: 'cross-encoder/ms-marco-MiniLM-L6-v2',
      cacheDirectory: join(homedir(), '.cache/annals/models'),
      hubUrl: 'https://huggingface.co',
    });
    const query = 'What instrument does Ines play?';
    const passages = [
      'Ines plays the cello.',
      'Ines saw a play.',
      '',
      'x'.repeat(1 << 20),
      '茶\0\ud83d',
    ];
    const [relevant, ...others] = await reranker.score(query, passages, {});
    expect(relevant).toBeGreaterThan(Math.max(...others) + 3);
    expect(await reranker.score(query, passages.slice(0, 1), {})).toEqual([relevant]);
  });

  it('builds a model that the hub has no ONNX file for, once, and keeps only that', async () => {
    const { hub, reranker } = await start();
    expect(await reranker.score('a b', PASSAGES, {})).toEqual(LOGITS);
    expect((await readdir(hub.cacheDirectory, { recursive: true })).join()).not.toMatch(
      /partial|safetensors/,
    );
    hub.asked.length = 0;
    expect((await open({ ...hub, model: 'acme/tiny' })).state.status).toBe('ready');
    expect(hub.asked).toEqual([]);
  });

  it('builds from a folder without writing to it, and cuts a long query before a passage', async () => {
    const { cacheDirectory: folder } = await startScriptedHub(() => {});
    const files = tinyBert();
    for (const [name, content] of Object.entries(files))
      await writeFile(join(folder, name), content);
    const reranker = await open({ ...(await startScriptedHub(() => {})), model: folder });
    expect((await readdir(folder)).sort()).toEqual(Object.keys(files).sort());

    const score = (query: number, passage: number) =>
      reranker.score('a '.repeat(query), ['b '.repeat(passage)], {});
    expect(await score(900, 900)).toEqual(await score(63, 190));
    expect(await score(900, 3)).toEqual(await score(250, 3));
    expect(await score(3, 900)).toEqual(await score(3, 250));
    expect(await score(3, 900)).not.toEqual(await score(3, 249));
  });

  it('runs processes only while in use, and replaces one that hangs', async () => {
    const { reranker } = await start();
    expect(running()).toEqual([]);
    fakeTimeouts();
    await reranker.score('a', ['b'], {});
    const [hung] = running();
    hung!.kill('SIGSTOP');
    const scores = reranker.score('a b', PASSAGES, {});
    await vi.advanceTimersByTimeAsync(31_000);
    expect(await scores).toEqual(LOGITS);
    expect(hung!.signalCode).toBe('SIGKILL');

    await vi.advanceTimersByTimeAsync(4 * 60_000);
    expect(running().map((child) => child.killed)).toEqual([false]);
    await vi.advanceTimersByTimeAsync(61_000);
    await vi.waitUntil(() => running().length === 0, 30_000);
    expect(await reranker.score('a b', PASSAGES, {})).toEqual(LOGITS);
  });

  it('spreads pairs over processes, and drops those of a call that is called off', async () => {
    const { reranker } = await start();
    const stop = new AbortController();
    const backlog = reranker.score('a', Array(20_000).fill('b'), { signal: stop.signal });
    await reranker.score('a', ['b'], {});
    expect(running()).toHaveLength(2);
    stop.abort('called off');
    const sends = running().map((child) => vi.spyOn(child, 'send'));
    await expect(backlog).rejects.toBe('called off');
    await reranker.score('a b', PASSAGES, {});
    expect(sends.flatMap((send) => send.mock.calls)).toHaveLength(PASSAGES.length);
  });

  it('says that a model is no BERT classifier before downloading its weights', async () => {
    const { hub, reranker } = await start(tinyBert({ config: { model_type: 'roberta' } }));
    await expect(reranker.score('a', ['b'], {})).rejects.toThrow(
      /BERT sequence classifier.*model_type/,
    );
    expect(hub.asked).not.toContain('model.safetensors');
  });

  it('says why a build failed', async () => {
    const { reranker } = await start(tinyBert({ config: { num_hidden_layers: 3 } }));
    expect(reranker.state.reason).toMatch(/could not build .* no tensor bert.encoder.layer.2/);
  });

  it('stays unavailable once its files have failed to run', async () => {
    const { reranker, states } = await start(tinyBert({ labels: 3 }));
    fakeTimeouts();
    await expect(reranker.score('a', ['b'], {})).rejects.toThrow('it is no cross-encoder');
    await vi.waitUntil(() => running().length === 1, 30_000);
    await vi.waitUntil(() => running().length === 0, 30_000);
    expect(states).toEqual(['ready', 'unavailable']);
  });
});
