import { describe, expect, it } from 'vitest';
import { NotIndexedError, SearchError } from '#search';
import { memory, message, TestProfile } from '../contract/profile.fixtures.js';
import { gate } from '../support/harness.js';
import { refusal, startProxy } from './search-proxy.fixtures.js';
import {
  countDocuments,
  elasticsearch,
  indexNames,
  openIndex,
  searchSettings,
  wipe,
} from './search.fixtures.js';

/** Two processes on one index. The second goes through a proxy. */
async function replicas() {
  const settings = searchSettings();
  const proxy = await startProxy();
  const index = openIndex(settings);
  const other = openIndex({ ...settings, ELASTICSEARCH_URL: proxy.url });
  const prefix = settings.ANNALS_INDEX_PREFIX;
  return { settings, prefix, proxy, upkeep: index.upkeep!, other, profile: new TestProfile(index) };
}

type Replicas = Awaited<ReturnType<typeof replicas>>;

/** Starts a publish that has read the store and stops before its first write. */
async function pausedPublish({ proxy, other, profile }: Replicas) {
  const [reached, woken] = [gate(), gate()];
  proxy.script = async ({ path }, forward) => {
    if (!path.includes('_bulk')) return forward();
    reached.open();
    return woken.opened.then(forward);
  };
  const published = other.forProfile(profile.source).publish();
  await reached.opened;
  return () => {
    woken.open();
    return published;
  };
}

describe('a projector that wakes up late', () => {
  it('overwrites nothing', async () => {
    const both = await replicas();
    const kept = memory('Flies kites');
    both.profile.store([kept]);
    const wake = await pausedPublish(both);
    await both.profile.put({ ...kept, text: 'Sails boats' });
    await wake();
    expect(await both.profile.texts('kites')).toEqual([]);
    expect(await both.profile.texts('boats')).toEqual(['Sails boats']);
  });

  it('revives nothing that was removed, whether or not the index had held it', async () => {
    const both = await replicas();
    const held = message('held kite');
    (await both.profile.put(held)).store([held, message('unheld kite')]);
    const wake = await pausedPublish(both);
    await both.profile.rebuild();
    expect(await countDocuments(both.prefix)).toBe(0);
    await wake();
    expect(await countDocuments(both.prefix)).toBe(0);
  });

  it('is not believed if it dies before clearing up, and a check clears up for it', async () => {
    const both = await replicas();
    const { profile, proxy, prefix, upkeep } = both;
    const wake = await pausedPublish({ ...both, profile: profile.store([message('ghost kite')]) });
    await profile.rebuild(message('real kite'));
    proxy.state = 'down';
    await expect(wake()).rejects.toThrow(SearchError);
    expect(await countDocuments(prefix)).toBe(2);
    expect(await profile.texts('kite')).toEqual(['real kite']);
    expect(await upkeep.repair(profile.source)).toBe(1);
    expect(await countDocuments(prefix)).toBe(1);
  });

  it('does not bring back an index that a rebuild has dropped', async () => {
    const both = await replicas();
    both.profile.store([message('kite')]);
    const wake = await pausedPublish(both);
    await both.upkeep.rebuild((add) => add(both.profile.source));
    await wake();
    expect(
      await elasticsearch.cat.indices({ index: `${both.prefix}*`, format: 'json' }),
    ).toHaveLength(1);
  });
});

describe('rebuilding the index', () => {
  it('keeps what any process publishes meanwhile, and answers throughout', async () => {
    const { prefix, upkeep, other, profile } = await replicas();
    await profile.put(message('first kite'));
    const [before] = await indexNames(prefix);
    const newcomer = new TestProfile(profile.index);
    const counts: number[] = [];
    const rebuilding = { isOver: false };
    const reading = (async () => {
      while (!rebuilding.isOver) counts.push((await profile.texts('first')).length);
    })();
    await upkeep.rebuild(async (add) => {
      await add(profile.source);
      expect(await other.upkeep!.tidy()).toMatchObject({ isBuilding: true });
      await other.forProfile(profile.store([message('second kite')]).source).publish();
      await newcomer.put(message('third kite'));
    });
    rebuilding.isOver = true;
    await reading;
    expect(new Set(counts)).toEqual(new Set([1]));
    expect(await indexNames(prefix)).toEqual([expect.not.stringContaining(before!)]);
    expect([await profile.texts('kite'), await newcomer.texts('kite')].flat()).toHaveLength(3);
  });

  it('tells the caller of a failed swap, and leaves the live index alone', async () => {
    const { prefix, proxy, other, profile } = await replicas();
    await profile.put(message('kite'));
    const before = await indexNames(prefix);
    proxy.script = async ({ body }, forward) =>
      body.includes('remove_index') ? refusal(500, 'planted_exception') : forward();
    await expect(other.upkeep!.rebuild((add) => add(profile.source))).rejects.toThrow('planted');
    expect(await indexNames(prefix)).toEqual(before);
    expect(await profile.texts('kite')).toEqual(['kite']);
  });

  it('keeps the new index when the swap worked and only its reply was lost', async () => {
    const { prefix, proxy, other, profile } = await replicas();
    await profile.put(message('kite'));
    proxy.script = async ({ body }, forward) => {
      const answer = await forward();
      return body.includes('remove_index') ? refusal(500, 'planted_exception') : answer;
    };
    await expect(other.upkeep!.rebuild((add) => add(profile.source))).rejects.toThrow('planted');
    expect(await indexNames(prefix)).toHaveLength(1);
    expect(await profile.texts('kite')).toEqual(['kite']);
  });

  it('clears away a build whose process has stopped, which then cannot go live', async () => {
    const { settings, prefix, other, profile } = await replicas();
    await profile.put(message('kite'));
    const before = await indexNames(prefix);
    // To a keeper with a much shorter lease, the builder's heart has stopped.
    const keeper = openIndex({ ...settings, ANNALS_LEASE_SECONDS: '1' }).upkeep!;
    const stalled = other.upkeep!.rebuild(async () => {
      await expect.poll(() => keeper.tidy()).toMatchObject({ isBuilding: false });
    });
    await expect(stalled).rejects.toThrow(SearchError);
    expect(await indexNames(prefix)).toEqual(before);
    expect(await profile.texts('kite')).toEqual(['kite']);
  });

  it('comes to no harm from two at once', async () => {
    const { prefix, upkeep, other, profile } = await replicas();
    profile.store([message('kite')]);
    await Promise.all(
      [upkeep, other.upkeep!].map((each) => each.rebuild((add) => add(profile.source))),
    );
    expect(await indexNames(prefix)).toHaveLength(1);
    expect(await profile.texts('kite')).toEqual(['kite']);
  });
});

it('wants a rebuild of an index whose text an earlier release analysed', async () => {
  const { prefix: index, upkeep, profile } = await replicas();
  await profile.put(message('kite'));
  expect(await upkeep.tidy()).toMatchObject({ wantsRebuild: false });
  await elasticsearch.indices.putMapping({ index, _meta: {} });
  expect(await upkeep.tidy()).toMatchObject({ wantsRebuild: true });
  await upkeep.rebuild((add) => add(profile.source));
  expect(await upkeep.tidy()).toMatchObject({ wantsRebuild: false });
});

describe('drift', () => {
  it('is counted and mended: a document lost, one stale and one that the store lacks', async () => {
    const { prefix: index, upkeep, profile } = await replicas();
    const [lost, stale] = [message('lost kite'), message('stale kite')];
    await profile.put(lost, stale, message('sound kite'));
    expect(await upkeep.repair(profile.source)).toBe(0);

    const at = (id: string) => ({ index, id: `${profile.id}:${id}`, routing: profile.id });
    const sameVersion = { version: 2 ** 31 + 1, version_type: 'external_gte' } as const;
    await elasticsearch.delete({ ...at(lost.id), ...sameVersion });
    const stray = {
      profile: profile.id,
      kind: 'message',
      id: 'stray',
      epoch: 1,
      version: 9,
      length: 1,
    };
    await elasticsearch.index({ ...at('stray'), document: stray, refresh: true });
    profile.store([{ ...stale, text: 'fresh kite' }]);

    expect(await upkeep.repair(profile.source)).toBe(3);
    expect(await upkeep.repair(profile.source)).toBe(0);
    expect(await countDocuments(index)).toBe(3);
    expect(await profile.texts('fresh lost')).toHaveLength(2);
  });

  it('is not found in a profile that the projector has yet to reach', async () => {
    const { upkeep, profile } = await replicas();
    const { source } = profile.store([message('kite')]);
    const tally = async () => ({ ...(await source.tally()), isPublished: false });
    expect(await upkeep.repair({ ...source, tally })).toBe(0);
  });

  it('is the whole profile after the index is lost, and the next write alone restores it', async () => {
    const { prefix, upkeep, profile } = await replicas();
    const idle = await new TestProfile(profile.index).put(message('kite'), message('kite'));
    await profile.put(message('old kite'));
    await wipe(prefix);
    await expect(profile.texts('kite')).rejects.toThrow(NotIndexedError);
    expect(await (await profile.put(message('new kite'))).texts('kite')).toHaveLength(2);
    expect(await upkeep.repair(idle.source)).toBe(2);
    expect(await idle.texts('kite')).toHaveLength(2);
  });
});
