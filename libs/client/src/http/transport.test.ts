import { inspect } from 'node:util';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { Annals, type AnnalsOptions } from '../annals.js';
import { ProblemError, TimeoutError, UnfinishedError } from '../errors.js';
import type { ProfileClient } from '../routes/profile.js';

type Answer = (init: RequestInit) => Promise<Response>;

const ingestion = {
  id: 'i',
  status: 'pending',
  progress: 0,
  messages: {},
  memories: {},
  errors: [],
};
const reply =
  (body: object = {}): Answer =>
  async () =>
    Response.json(body);
const refusal =
  (status: number, headers = {}): Answer =>
  async () =>
    Response.json({ status, detail: `Refused with ${status}` }, { status, headers });
const broken =
  (code: string): Answer =>
  () =>
    Promise.reject(new TypeError('fetch failed', { cause: { code } }));
const silent: Answer = ({ signal }) =>
  new Promise((_, reject) => signal?.addEventListener('abort', () => reject(signal.reason)));

/** Its last answer stands for all later ones. Nothing leaves the process. */
function clientOf(answers: Answer[], options: AnnalsOptions = {}) {
  const sent: { url: string; init: RequestInit; at: number }[] = [];
  const annals = new Annals({
    fetch: (url, init = {}) => {
      const number = sent.push({ url: String(url), init, at: Date.now() });
      return answers[Math.min(number, answers.length) - 1]!(init);
    },
    ...options,
  });
  return { annals, profile: annals.profile('p'), sent };
}

async function outcomeOf(call: Promise<unknown>) {
  const settled = call.catch((error) => error);
  await vi.runAllTimersAsync();
  return settled;
}

beforeEach(() => {
  vi.useFakeTimers({ now: 0, toFake: ['setTimeout', 'clearTimeout', 'Date'] });
  vi.stubEnv('ANNALS_URL', '');
  vi.stubEnv('ANNALS_API_KEY', '');
});
afterEach(() => {
  vi.useRealTimers();
});

describe('retries', () => {
  const turn = { role: 'user', content: 'Yes.' };
  const CALLS = {
    recall: (profile: ProfileClient) => profile.recall('q'),
    remember: (profile: ProfileClient) => profile.remember('s'),
    erase: (profile: ProfileClient) => profile.erase(),
    'a lone message': (profile: ProfileClient) => profile.ingest([turn]),
    'a message with an id': (profile: ProfileClient) => profile.ingest([{ ...turn, id: 1 }]),
    'a streamed import': (profile: ProfileClient) => profile.import(new Blob(['x']).stream()),
  };

  it.each([
    ['recall', '503', 3, refusal(503)],
    ['recall', 'a reset', 3, broken('ECONNRESET')],
    ['recall', 'silence', 3, silent],
    ['recall', '400', 1, refusal(400)],
    ['recall', "a quota's 429", 1, refusal(429, { 'retry-after': '60' })],
    ['remember', '503', 1, refusal(503)],
    ['remember', 'a reset', 1, broken('ECONNRESET')],
    ['remember', 'silence', 1, silent],
    ['remember', '429', 3, refusal(429)],
    ['remember', 'a refused connection', 3, broken('ECONNREFUSED')],
    ['erase', '500', 1, refusal(500)],
    ['a lone message', 'a reset', 1, broken('ECONNRESET')],
    ['a message with an id', 'a reset', 3, broken('ECONNRESET')],
    ['a streamed import', '429', 1, refusal(429)],
  ] as const)('sends %s, which meets %s, %i times', async (call, _fault, times, answer) => {
    const { profile, sent } = clientOf([answer]);
    expect(await outcomeOf(CALLS[call](profile))).toBeInstanceOf(Error);
    expect(sent).toHaveLength(times);
  });

  it('waits longer each time, and returns the reply that comes at last', async () => {
    const { profile, sent } = clientOf([...Array(4).fill(refusal(502)), reply({ id: 'r' })]);
    expect(await outcomeOf(profile.recall('q', { retries: 4 }))).toEqual({ id: 'r' });
    const waits = sent.slice(1).map(({ at }, index) => at - sent[index]!.at);
    for (const [index, wait] of waits.entries())
      expect(wait).toBeGreaterThanOrEqual(124 * 2 ** index);
    expect(JSON.parse(String(sent[0]!.init.body))).toEqual({ query: 'q' });
  });

  it.each(['7', new Date(7000).toUTCString()])('waits out a Retry-After of %s', async (after) => {
    const { profile, sent } = clientOf([refusal(429, { 'retry-after': after }), reply()]);
    await outcomeOf(profile.remember('s'));
    expect(Math.floor(sent[1]!.at / 1000)).toBe(7);
  });

  it.each([silent, refusal(503)])(
    "ends with a signal's reason, in a request or between two",
    async (answer) => {
      const { profile, sent } = clientOf([answer]);
      const stop = new AbortController();
      setTimeout(() => stop.abort('enough'), 50);
      expect(await outcomeOf(profile.recall('q', { signal: stop.signal }))).toBe('enough');
      expect(sent).toHaveLength(1);
    },
  );

  it("times out by the call's limit before the client's", async () => {
    const { profile } = clientOf([silent], { timeoutMs: 5000, retries: 0 });
    expect(await outcomeOf(profile.get({ timeoutMs: 20 }))).toEqual(new TimeoutError(20));
  });
});

describe('replies', () => {
  it("says that a proxy's page is not Annals', whatever its status", async () => {
    const page = (status: number) => clientOf([async () => new Response('<html>', { status })]);
    const error = await outcomeOf(page(502).profile.get());
    expect(error).toBeInstanceOf(ProblemError);
    expect(error).toMatchObject({ status: 502, message: expect.stringContaining('ANNALS_URL') });
    await expect(page(200).profile.get()).rejects.toThrow("is not Annals'");
    await expect(page(200).profile.export()).rejects.toThrow("is not Annals'");
  });

  it('does not pass off an unfinished ingestion as a memory', async () => {
    const error = await outcomeOf(clientOf([reply(ingestion)]).profile.remember('s'));
    expect(error).toBeInstanceOf(UnfinishedError);
    expect(error).toMatchObject({ ingestion: { id: 'i' } });
  });

  it("goes on waiting for an ingestion after the server's own wait has ended", async () => {
    const { profile } = clientOf([
      reply(ingestion),
      reply(ingestion),
      reply({ ...ingestion, status: 'done' }),
    ]);
    expect(await outcomeOf(profile.ingest([], { wait: true }))).toMatchObject({ status: 'done' });
  });

  it('fetches no page before it is read', async () => {
    const { profile, sent } = clientOf([reply({ items: [1, 2], nextCursor: '2' })]);
    for await (const item of profile.events()) if (Number(item) === 2) break;
    expect(sent).toHaveLength(1);
  });
});

describe('settings', () => {
  it('reads the address, with its path, and the key from the environment, and prints no key', async () => {
    vi.stubEnv('ANNALS_URL', 'https://example.invalid/memory/');
    vi.stubEnv('ANNALS_API_KEY', 'hush\n');
    const { annals, profile, sent } = clientOf([reply()]);
    await profile.get();
    expect(sent).toMatchObject([
      {
        url: 'https://example.invalid/memory/v1/namespaces/default/profiles/p',
        init: { headers: { authorization: 'Bearer hush' } },
      },
    ]);
    expect(inspect(annals, { depth: null })).not.toContain('hush');
  });

  it.each([
    [{ url: 'localhost:7411' }, 'ANNALS_URL'],
    [{ url: 'http://me:hush@example.invalid' }, 'ANNALS_URL'],
    [{ apiKey: 'hu\nsh' }, 'ANNALS_API_KEY'],
    [{ namespace: '..' }, 'cannot be a name'],
  ])('refuses %j', (options, cause) => {
    expect(() => clientOf([], options)).toThrow(cause);
  });

  it('sends nothing that would reach another route, or match everything', async () => {
    const { profile, sent } = clientOf([reply()]);
    for (const id of ['', '.', '..', '\ud800'])
      await expect(profile.sessions.erase(id)).rejects.toThrow('name or an id');
    await expect(profile.memories.list({ metadata: { app: [] } }).all()).rejects.toThrow('empty');
    expect(sent).toEqual([]);
  });
});
