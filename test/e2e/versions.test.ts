import { beforeAll, describe, expect, it } from 'vitest';
import { type Server, startServer, user } from '../support/harness.js';

let server: Server;
beforeAll(async () => {
  server = await startServer();
});

const inYear = (year: number, content: string) =>
  user(content, { timestamp: `${year}-06-01T12:00:00Z` });

describe('what is current', () => {
  it('keeps facts that can coexist', async () => {
    const profile = server.profile();
    for (const said of [
      'I speak Polish',
      'I speak Dutch',
      'I work at the mill',
      "I run the mill's newsletter",
    ]) {
      await profile.ingest([said]);
    }
    expect(await profile.memories()).toHaveLength(4);
  });

  it('adds a contradiction and keeps what it ends as history', async () => {
    const profile = server.profile();
    await profile.ingest(['I enjoy running']);
    expect((await profile.ingest(["I can't stand running now"])).memories).toMatchObject({
      created: 1,
      superseded: 1,
    });
    const [now] = await profile.memories();
    expect(await profile.history(now!.id)).toMatchObject([
      { status: 'superseded', supersededBy: now!.id },
      { status: 'active' },
    ]);
  });

  it('serves only the last value as current, and tells a change from a mistake', async () => {
    const profile = server.profile();
    for (const said of ['My desk is on floor 2', 'They moved me to 5', 'Sorry, I meant 6'])
      await profile.ingest([said]);
    const { results, answer } = await profile.recall('Which floor is my desk on?', {
      answer: true,
    });
    expect(results[0]).toMatchObject({ kind: 'memory', content: expect.stringContaining('6') });
    expect(results.filter(({ outdated, content }) => !outdated && /[25]/.test(content))).toEqual(
      [],
    );
    expect(answer).toContain('6');
    expect(
      (await profile.history(results[0]!.id)).map(({ supersededReason }) => supersededReason),
    ).toEqual(['changed', 'corrected', null]);
  });

  it('takes a backfill as history, and answers as of a time and as known at a time', async () => {
    const profile = server.profile();
    await profile.ingest([inYear(2025, 'My laptop is the silver one')]);
    const beforeBackfill = new Date().toISOString();
    await profile.ingest([inYear(2022, 'My laptop is the black one')]);
    const laptop = async (when: object) =>
      (await profile.current('Which laptop do I have?', when)).join();

    expect(await laptop({})).toMatch(/^(?!.*black).*silver/);
    expect(await laptop({ asOf: '2023-01-01' })).toMatch(/^(?!.*silver).*black/);
    expect(await laptop({ asOf: '2023-01-01', knownAt: beforeBackfill })).toBe('');
    expect(await profile.memories('asOf=2023-01-01')).toMatchObject([
      { status: 'superseded', validTo: '2025-06-01T12:00:00Z' },
    ]);
  });

  it('serves what was current when Annals knew no better', async () => {
    const profile = server.profile();
    await profile.ingest(['I live in Turin.']);
    const knownAt = new Date().toISOString();
    await profile.ingest(['I moved to Basel.']);
    expect(await profile.current('Where do I live?', { knownAt })).toEqual([
      expect.stringContaining('Turin'),
    ]);
    expect(
      await profile.current('Where do I live?', { knownAt, filter: { types: ['message'] } }),
    ).toEqual(['I live in Turin.']);
  });

  it('ends in the same state for every order of arrival', async () => {
    const said = [
      inYear(2020, 'I live in Turin.'),
      inYear(2022, 'I live in Basel.'),
      inYear(2024, 'I live in Turin.'),
    ];
    for (const order of ['012', '021', '102', '120', '201', '210']) {
      const profile = server.profile();
      for (const index of order) await profile.ingest([said[Number(index)]]);
      const [current, ...others] = await profile.memories();
      expect(others).toEqual([]);
      const spans = await profile.history(current!.id);
      expect(
        spans.map(({ content, validFrom, validTo }) => [
          /Turin|Basel/.exec(content)?.[0],
          validFrom.slice(0, 4),
          validTo?.slice(0, 4),
        ]),
      ).toEqual([
        ['Turin', '2020', '2022'],
        ['Basel', '2022', '2024'],
        ['Turin', '2024', undefined],
      ]);
      expect(await profile.memories('status=all')).toHaveLength(3);
    }
  });

  it('joins two memories when a backfill shows that nothing came between them', async () => {
    const profile = server.profile();
    const lived = (city: string, year: number, pinned = false) =>
      profile.remember(`I live in ${city}`, { timestamp: `${year}-01-01`, pinned });
    const first = await lived('Turin', 2020);
    await lived('Basel', 2022);
    const again = await lived('Turin', 2024);
    await profile.recall('live');
    await lived('Turin', 2021, true);
    expect((await profile.ok('GET', `memories/${again.id}`)).id).toBe(first.id);
    expect((await profile.recall('Where do I live?')).results).toMatchObject([{ id: first.id }]);
  });

  it('lets no conversation supersede what is pinned', async () => {
    const profile = server.profile();
    const pinned = await profile.remember('I live in Turin', { pinned: true });
    await profile.ingest(['I live in Basel.']);
    expect(await profile.memories()).toMatchObject([{ id: pinned.id }]);
    expect(await profile.memories('status=superseded')).toMatchObject([
      { supersededReason: 'outranked' },
    ]);
  });

  it('ends a task when its time runs out, and any memory at its expiry', async () => {
    const profile = server.profile();
    await profile.remember('Renew the permit', { type: 'task', timestamp: '2020-01-01' });
    await profile.remember('The permit office is closed', { expiresAt: '2020-01-01' });
    const open = await profile.remember('Post the permit form', { type: 'task' });
    expect(await profile.memories('status=expired')).toHaveLength(2);
    expect((await profile.recall('permit')).results).toMatchObject([{ id: open.id }]);
  });
});

describe('remember and edit', () => {
  it('keeps the words as they are, and recalls them only as the memory', async () => {
    const profile = server.profile();
    const given = { type: 'instruction', importance: 0.9, metadata: { team: 7 } };
    const memory = await profile.remember('Never deploy on Fridays!', given);
    expect(memory).toMatchObject({
      ...given,
      content: 'Never deploy on Fridays!',
      origin: 'remembered',
    });
    expect((await profile.recall('deploy')).results).toMatchObject([
      { kind: 'memory', id: memory.id },
    ]);
  });

  it('hides no detail that a repeat adds', async () => {
    const profile = server.profile();
    const first = await profile.remember('I work at Norvik');
    const fuller = 'I work at Norvik as a staff engineer';
    expect(await profile.remember(fuller)).toMatchObject({ id: first.id, content: fuller });
    await profile.ingest(['I work at Norvik.']);
    expect((await profile.recall('staff engineer')).results[0]).toMatchObject({
      id: first.id,
      content: fuller,
    });
  });

  it("holds one value under a caller's topic key, however it is worded", async () => {
    const profile = server.profile();
    await profile.remember('Postgres backs the billing service', { topicKey: 'Billing/DB' });
    await profile.remember('Redis backs the cache', { topicKey: 'cache' });
    const now = await profile.remember('We switched to MySQL yesterday', {
      topicKey: 'Billing/DB',
    });
    expect(await profile.memories('topicKey=Billing/DB')).toMatchObject([
      { id: now.id, topicKey: 'Billing/DB' },
    ]);
    expect(await profile.memories()).toHaveLength(2);
  });

  it('supersedes on an edit, keeps what the edit leaves out, and refuses to edit history', async () => {
    const profile = server.profile();
    const old = await profile.remember('I speak Polish', { importance: 0.2, metadata: { a: 1 } });
    const edited = await profile.ok('PATCH', `memories/${old.id}`, { content: 'I speak Czech' });
    expect(edited).toMatchObject({
      content: 'I speak Czech',
      importance: 0.2,
      metadata: { a: 1 },
      status: 'active',
    });
    expect(await profile.history(old.id)).toMatchObject([
      { supersededBy: edited.id, supersededReason: 'edited' },
      { id: edited.id },
    ]);
    expect(await profile.current('Polish')).not.toContain('I speak Polish');
    expect(
      (await profile.call('PATCH', `memories/${old.id}`, { content: 'I speak Greek' })).status,
    ).toBe(409);
  });

  it('leaves a source current when an edit changes no claim, and the owner as it was', async () => {
    const [profile, other] = [server.profile(), server.profile()];
    await profile.ingest(['I live in Turin.']);
    const [old] = await profile.memories();
    await profile.ok('PATCH', `memories/${old!.id}`, { metadata: { profile: other.name } });
    expect((await profile.messages())[0]).toMatchObject({ outdated: false });
    expect(await other.memories()).toEqual([]);
    await profile.ingest(['I moved to Basel.']);
    expect(await profile.memories()).toMatchObject([{ content: expect.stringContaining('Basel') }]);
  });
});
