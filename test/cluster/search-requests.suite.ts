import { describe, expect, it } from 'vitest';
import { InProcessIndex, NotIndexedError, SearchError } from '#search';
import { Metrics } from '#telemetry';
import { memory, message, on, TestProfile, unit } from '../contract/profile.fixtures.js';
import { refusal, startProxy } from './search-proxy.fixtures.js';
import { openIndex, searchSettings } from './search.fixtures.js';

const shared = searchSettings({ ANNALS_INDEX_SHARDS: '2' });

async function watched(changes: Record<string, string> = {}) {
  const proxy = await startProxy();
  const metrics = new Metrics();
  const index = openIndex({ ...shared, ELASTICSEARCH_URL: proxy.url, ...changes }, metrics);
  return { proxy, metrics, index, profile: new TestProfile(index) };
}

describe('writing to Elasticsearch', () => {
  it('serves many profiles with few refreshes', async () => {
    const { proxy, index } = await watched();
    const profiles = Array.from({ length: 100 }, () => new TestProfile(index));
    await Promise.all(profiles.map((profile) => profile.put(message('red kite'))));
    expect(proxy.seen.filter(({ path }) => /refresh(?!=false)/.test(path)).length).toBeLessThan(25);
    expect(await profiles.at(-1)!.texts('kite')).toEqual(['red kite']);
  });

  it('bounds a request in bytes', async () => {
    const { proxy, profile } = await watched();
    const tags = Array.from({ length: 100 }, (_, n) => `${n}`.padEnd(1000, 'x'));
    await profile.put(...Array.from({ length: 30 }, () => message('kite', { tags })));
    const sizes = proxy.seen.map(({ body }) => body.length);
    expect(sizes.reduce((sum, size) => sum + size)).toBeGreaterThan(5 * 2 ** 20);
    expect(Math.max(...sizes)).toBeLessThanOrEqual(4 * 2 ** 20);
  });

  it('fails only the profile whose document was refused, and claims nothing for it', async () => {
    const { index, profile } = await watched();
    const other = new TestProfile(index);
    const tooLong = message('kite', { tags: ['x'.repeat(40_000)] });
    const [refused, taken] = await Promise.allSettled([
      profile.put(tooLong),
      other.put(message('kite')),
    ]);
    expect(refused).toMatchObject({ reason: expect.any(SearchError) });
    expect(taken.status).toBe('fulfilled');
    await expect(profile.texts('kite')).rejects.toThrow(NotIndexedError);
  });

  it('writes nothing when nothing has changed', async () => {
    const { proxy, profile } = await watched();
    await profile.put(message('kite'));
    proxy.seen.length = 0;
    await profile.put();
    expect(proxy.seen.filter(({ path }) => path.includes('_bulk'))).toEqual([]);
  });

  it("sends none of a message's words", async () => {
    const { proxy, profile } = await watched();
    await profile.put(message('quillwort'), memory('quillwort', { topicKey: 'quillwort' }));
    expect(await profile.texts('quillwort')).toHaveLength(2);
    expect(proxy.seen.filter(({ body }) => body.includes('quillwort'))).toEqual([]);
  });

  it('takes vectors wider than the server does', async () => {
    const { profile } = await watched();
    const wide = unit(...Array.from({ length: 5000 }, (_, n) => Math.sin(n)));
    await profile.put(message('kite', { vectors: [wide] }));
    expect(await profile.texts('zzz', { vector: wide })).toEqual(['kite']);
  });
});

describe('searching Elasticsearch', () => {
  it('asks every channel but the graph in one request, and times each', async () => {
    const { proxy, metrics, profile } = await watched();
    await profile.put(
      memory('I keep bees', { topicKey: 'bees', vectors: [unit(1, 0)] }),
      message('bees'),
    );
    proxy.seen.length = 0;
    const { hits } = await profile.search('bees', { vector: unit(1, 0), hypothesis: unit(1, 1) });
    const listing = Object.entries(hits.channels).filter(([, { length }]) => length === 1);
    expect(listing).toHaveLength(5);
    expect(proxy.seen).toMatchObject([{ path: expect.stringContaining('_msearch') }]);
    const { values } = await metrics.recallChannels.get();
    expect(new Set(values.map(({ labels }) => labels.channel))).toEqual(
      new Set(listing.map(([channel]) => channel)),
    );
  });

  it('ranks a profile too large for its lists as the in-process index does', async () => {
    const { profile } = await watched();
    const documents = Array.from({ length: 2000 }, (_, n) => {
      const words = [2, 3, 5, 7, 11, 97, 401]
        .filter((step) => n % step === 0)
        .map((step) => `w${step}x`);
      const said = { ...on('2025-01-01'), at: on('2025-01-01').at + n };
      return message([...words, ...Array<string>(n % 13).fill('filler'), n].join(' '), { said });
    });
    await profile.put(...documents);
    const reference = await new TestProfile(new InProcessIndex({ maxBytes: 2 ** 30 })).put(
      ...documents,
    );
    for (const query of ['w2x w3x w401x', 'w2x w3x w5x w7x', 'w11x w97x filler']) {
      const [expected, found] = [await reference.search(query), await profile.search(query)];
      expect(found.hits.statistics).toEqual(expected.hits.statistics);
      expect(found.hits.channels.messageText.slice(0, 100)).toEqual(
        expected.hits.channels.messageText.slice(0, 100),
      );
    }
  });

  it.each([
    ['a timeout', { timed_out: true }],
    ['a failed shard', { _shards: { total: 1, successful: 0, failed: 1 } }],
    ['a failed search', { error: { type: 'circuit_breaking_exception' }, status: 429 }],
  ])('takes %s inside a reply as an error, not as fewer hits', async (_, fault) => {
    const { proxy, profile } = await watched();
    await profile.put(message('kite'));
    proxy.script = async (_, forward) => {
      const reply = JSON.parse((await forward()).body);
      Object.assign(reply.responses.at(-1), fault);
      return { status: 200, body: JSON.stringify(reply) };
    };
    await expect(profile.texts('kite')).rejects.toThrow(SearchError);
  });
});

describe('the connection to Elasticsearch', () => {
  it.each([
    [{ ELASTICSEARCH_API_KEY: 'a2V5' }, 'ApiKey a2V5'],
    [{ ELASTICSEARCH_USERNAME: 'ana', ELASTICSEARCH_PASSWORD: 'pw' }, `Basic ${btoa('ana:pw')}`],
  ])('logs in with %j', async (login, header) => {
    const { proxy, profile } = await watched(login);
    await profile.put(message('kite'));
    expect(new Set(proxy.seen.map(({ headers }) => headers.authorization))).toEqual(
      new Set([header]),
    );
  });

  it('says why a login was refused', async () => {
    const { proxy, profile } = await watched();
    proxy.script = async () => refusal(401, 'security_exception');
    await expect(profile.put(message('kite'))).rejects.toThrow('security_exception');
  });

  it('waits for a paused server once, and notices its return by itself', async () => {
    const { proxy, profile } = await watched({ ANNALS_CHANNEL_TIMEOUT_SECONDS: '1' });
    await profile.put(message('kite'));
    proxy.state = 'paused';
    const first = await profile.texts('kite').catch((error: unknown) => error);
    expect(first).toMatchObject({ message: expect.stringContaining('no answer in time') });
    // The very same error: no second request was made.
    await expect(profile.texts('kite')).rejects.toBe(first);
    proxy.state = 'up';
    await expect.poll(() => profile.texts('kite')).toEqual(['kite']);
  });

  it('goes to another node when one is down', async () => {
    const [down, up] = [await startProxy(), await startProxy()];
    down.state = 'down';
    const { profile } = await watched({ ELASTICSEARCH_URL: `${down.url},${up.url}` });
    await profile.put(message('kite'));
    expect(await profile.texts('kite')).toEqual(['kite']);
  });
});
