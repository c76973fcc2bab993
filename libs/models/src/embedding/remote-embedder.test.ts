import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { type Script, startScriptedModel } from '../scripted/server.fixtures.js';
import { bagOfWords } from '../scripted/well-behaved.fixtures.js';
import { PROBE_TEXT } from '../model-input.js';
import { RemoteEmbedder } from './remote-embedder.js';
import { unitVector } from './unit-vector.js';

const TEXTS = Array.from({ length: 25 }, (_, i) => `fact number ${i}`);
const expected = (texts: string[], width = 64) =>
  texts.map((t) => unitVector(bagOfWords(t, width)));

async function start(script?: Script) {
  const server = await startScriptedModel();
  server.embeddingScript = script;
  const states: string[] = [];
  const embedder = new RemoteEmbedder({
    model: 'bag',
    baseUrl: server.url,
    timeoutMs: 60_000,
    onState: ({ status }) => states.push(status),
  });
  onTestFinished(() => embedder.close().then(server.close));
  await embedder.settled();
  return { embedder, server, states, requests: server.requests };
}

describe('a remote embedder', () => {
  it('names its measured width and gives unit vectors', async () => {
    const { embedder } = await start();
    const [vector] = await embedder.embed(['bees bees and honey']);
    expect(embedder.model).toBe('bag@64');
    expect(Math.hypot(...vector!)).toBeCloseTo(1);
    expect(await embedder.embed([])).toEqual([]);
  });

  it('orders vectors by their index, and reads base64 that it did not ask for', async () => {
    const { embedder } = await start(({ body }) => {
      const data = body.input.map((text, index) => ({
        index,
        embedding: Buffer.from(Float32Array.from(bagOfWords(text, 64)).buffer).toString('base64'),
      }));
      return { body: { data: data.reverse() } };
    });
    expect(await embedder.embed(TEXTS)).toEqual(expected(TEXTS));
  });

  it.each(['batch size exceeds 10', 'Invalid request'])(
    'halves a batch refused with "%s", and remembers',
    async (error) => {
      const { embedder, requests } = await start(({ body }) =>
        body.input.length > 10 ? { status: 400, error } : undefined,
      );
      expect(await embedder.embed(TEXTS)).toEqual(expected(TEXTS));
      requests.length = 0;
      await embedder.embed(TEXTS);
      for (const { body } of requests) expect(body.input.length).toBeLessThanOrEqual(10);
      expect(requests.length).toBeLessThanOrEqual(5);
    },
  );

  it('halves a text that is too long, remembers, and does not blame the batch', async () => {
    const { embedder, requests } = await start(({ body }) =>
      body.input.some((text) => text.length > 1_500)
        ? { status: 500, error: 'input is too large to process' }
        : undefined,
    );
    const long = 'word '.repeat(40_000);
    const texts = [...TEXTS, long, long];
    expect((await embedder.embed(texts)).map(({ length }) => length)).toEqual(Array(27).fill(64));
    requests.length = 0;
    await embedder.embed(texts);
    expect(requests).toHaveLength(1);
  });

  it('keeps its batch size after a passing server error', async () => {
    let failures = 1;
    const { embedder, requests } = await start(({ body }) =>
      body.input.length > 1 && failures-- > 0 ? { status: 500 } : undefined,
    );
    expect(await embedder.embed(TEXTS)).toEqual(expected(TEXTS));
    await embedder.embed(TEXTS);
    expect(requests.at(-1)!.body.input).toEqual(TEXTS);
  });

  it('never pairs a text with the wrong vector when some are missing', async () => {
    const { embedder } = await start(({ body }) => {
      const data = body.input.slice(-4).map((text) => ({ embedding: bagOfWords(text, 64) }));
      return { body: { data } };
    });
    expect(await embedder.embed(TEXTS)).toEqual(expected(TEXTS));
  });

  it.each([400, 500])('gives up only the text that always gets a %i', async (status) => {
    const { embedder } = await start(({ text }) => (/poison/.test(text) ? { status } : undefined));
    const vectors = await embedder.embed(['one', 'poison', 'two']);
    expect(vectors.map(({ length }) => length)).toEqual([64, 0, 64]);
  });

  it('sends no empty text, NUL, lone surrogate or control token', async () => {
    const { embedder, requests } = await start();
    await embedder.embed(['', 'a\0b \ud83d', '<|endoftext|>']);
    expect(requests.at(-1)!.body.input).toEqual(['.', 'ab \ufffd', '< |endoftext|>']);
  });

  it.each([400, 401, 503])('blames no text when everything gets a %i', async (status) => {
    const { embedder, server } = await start();
    server.embeddingScript = () => ({ status });
    await expect(embedder.embed(['one'])).rejects.toMatchObject({ kind: 'unavailable' });
    expect(embedder.state.status).toBe('unavailable');
  });

  it('fails at once while the server is down, and comes back by itself', async () => {
    const { embedder, server, states, requests } = await start(() => ({ status: 503 }));
    await expect(embedder.embed(['one'])).rejects.toMatchObject({ kind: 'unavailable' });
    expect(requests.filter(({ text }) => text !== PROBE_TEXT)).toEqual([]);
    server.embeddingScript = undefined;
    await vi.waitUntil(() => embedder.state.status === 'ready', 30_000);
    expect(states).toEqual(['unavailable', 'ready']);
  });

  it('takes a new identity when the width changes under it', async () => {
    const { embedder, server } = await start();
    server.embeddingWidth = 12;
    await expect(embedder.embed(['one'])).rejects.toThrow('now 12 wide');
    await vi.waitUntil(() => embedder.model === 'bag@12', 30_000);
    expect(await embedder.embed(['one'])).toEqual(expected(['one'], 12));
  });
});
