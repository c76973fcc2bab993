import { describe, expect, it } from 'vitest';
import { InProcessIndex } from '#search';
import { message, TestProfile } from './profile.fixtures.js';
import { describeSearchIndex } from './search-index.fixtures.js';

const roomy = () => new InProcessIndex({ maxBytes: 2 ** 30 });
const kites = (count: number) => Array.from({ length: count }, (_, n) => message(`kite ${n}`));

describeSearchIndex('the in-process index', roomy);
describeSearchIndex('the in-process index with no room', () => new InProcessIndex({ maxBytes: 0 }));

describe('loading profiles in process', () => {
  it('loads on first use, and not to publish', async () => {
    const index = roomy();
    const profile = await new TestProfile(index).put(...kites(3));
    expect([profile.reads, index.bytes]).toEqual([[], 0]);
    expect(await profile.texts('kite')).toHaveLength(3);
    expect(index.bytes).toBeGreaterThan(0);
  });

  it('catches up before it answers, and asks only when it is behind', async () => {
    const profile = new TestProfile(roomy()).store(kites(2));
    await profile.texts('kite');
    await profile.texts('kite');
    expect(await profile.store(kites(1)).texts('kite')).toHaveLength(3);
    expect(profile.reads).toEqual([null, { epoch: 1, version: 2 }]);
  });

  it('shares one load between concurrent searches', async () => {
    const profile = new TestProfile(roomy()).store(kites(3));
    const results = await Promise.all([1, 2, 3].map(() => profile.texts('kite')));
    expect(results.map(({ length }) => length)).toEqual([3, 3, 3]);
    expect(profile.reads).toEqual([null]);
  });

  it('does not settle for a load that began before its own request', async () => {
    const profile = new TestProfile(roomy()).store(kites(1));
    const earlier = profile.texts('kite');
    expect(await profile.store(kites(1)).texts('kite')).toHaveLength(2);
    await earlier;
  });

  it("answers a request that it has caught up with while a later one's changes are on their way", async () => {
    const profile = new TestProfile(roomy()).store(kites(1));
    const { request } = await profile.search('kite');
    const earlier = profile.index.forProfile(profile.source);
    const stalled = {
      ...profile.store(kites(1)).source,
      changesSince: () => new Promise<never>(() => undefined),
    };
    void profile.index.forProfile(stalled).publish();
    expect((await earlier.search(request)).documents.size).toBe(1);
  });

  it('fails only the caller whose load failed', async () => {
    const profile = new TestProfile(roomy()).store(kites(2));
    const broken = { ...profile.source, changesSince: () => Promise.reject(new Error('down')) };
    const failing = profile.index.forProfile(broken).similarMemories('kite', null, 1);
    const waiting = profile.texts('kite');
    await expect(failing).rejects.toThrow('down');
    expect(await waiting).toHaveLength(2);
  });

  it('lets other work run during a long load', async () => {
    const profile = new TestProfile(roomy()).store(kites(10_000));
    profile.pageSize = 10_000;
    let ran = false;
    setImmediate(() => (ran = true));
    await profile.texts('kite');
    expect(ran).toBe(true);
  });

  it('evicts the least recently used profile past its budget, and loads it again', async () => {
    const measure = roomy();
    await new TestProfile(measure).store(kites(50)).texts('kite');
    const maxBytes = measure.bytes * 2.5;
    const index = new InProcessIndex({ maxBytes });
    const [a, b, c] = [1, 2, 3].map(() => new TestProfile(index).store(kites(50)));
    for (const profile of [a, b, a, c, a, b]) {
      expect(await profile!.texts('kite')).toHaveLength(50);
      expect(index.bytes).toBeLessThanOrEqual(maxBytes);
    }
    expect([a, b, c].map((profile) => profile!.reads.length)).toEqual([1, 2, 1]);
  });
});
