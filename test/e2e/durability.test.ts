import { setTimeout } from 'node:timers/promises';
import { afterEach, describe, expect, it } from 'vitest';
import type { Ingestion } from '#contracts';
import {
  annals,
  assistant,
  chatSettings,
  embeddingSettings,
  gate,
  type ProfileApi,
  startModel,
  startServer,
  stopServers,
  user,
} from '../support/harness.js';
import { Tenant } from './access.fixtures.js';

afterEach(stopServers);

describe('kill -9', () => {
  it('loses and doubles nothing that was acknowledged, under load', async () => {
    let server = await startServer({
      ...embeddingSettings(await startModel()),
      ANNALS_ATTEMPTS: '10',
    });
    const names = ['a', 'b', 'c', 'd'];
    const acknowledged = new Map(names.map((name): [string, Ingestion[]] => [name, []]));
    const turns = (request: number) =>
      [0, 1, 2].map((n) =>
        user(`Locker ${request * 3 + n} holds the cables`, { id: `m${request * 3 + n}` }),
      );
    let isWriting = true;
    let pendingAtKills = 0;

    // As a real client does, each sends a request again until it is acknowledged.
    const writers = [...acknowledged].map(async ([name, done]) => {
      for (let isOwed = true; isWriting || isOwed; await setTimeout(60)) {
        const ingestion = await server
          .profile(name)
          .ingest(turns(done.length), { wait: false })
          .catch(() => null);
        isOwed = ingestion === null;
        if (ingestion) done.push(ingestion);
      }
    });
    const total = () => [...acknowledged.values()].flat().length;
    for (const more of [12, 25, 18]) {
      const target = total() + more;
      await expect.poll(total, { interval: 5 }).toBeGreaterThan(target);
      const killedAt = Date.now();
      const sent = [...acknowledged].map(([name, done]) => ({ name, id: done.at(-1)?.id }));
      server = await server.restart({}, 'SIGKILL');
      for (const { name, id } of sent) {
        const completions = await server.profile(name).events('ingestion.completed');
        const wasDone = completions.some(
          ({ data, time }) => data.ingestionId === id && Date.parse(time) < killedAt,
        );
        pendingAtKills += Number(!wasDone);
      }
    }
    isWriting = false;
    await Promise.all(writers);
    expect(pendingAtKills).toBeGreaterThan(0);

    for (const [name, done] of acknowledged) {
      const profile = server.profile(name);
      for (const ingestion of done) expect((await profile.ended(ingestion)).status).toBe('done');
      const ids = done.flatMap((_, request) =>
        turns(request).map((_turn, n) => `m${request * 3 + n}`),
      );
      expect((await profile.messages()).map(({ id }) => id)).toEqual(ids);
      const cited = (await profile.memories()).map(({ sources }) =>
        sources.map(({ messageId }) => messageId).join(),
      );
      expect(cited.sort()).toEqual(ids.toSorted());
      expect(await profile.events('memory.reinforced')).toEqual([]);
      const completed = (await profile.events('ingestion.completed')).map(
        ({ data }) => data.ingestionId,
      );
      expect(new Set(completed).size).toBe(completed.length);
    }
  }, 240_000);

  it('carries on from the last chunk, and parks work that its worker keeps dying on', async () => {
    const held = gate();
    const isFatal = ({ prompt, text }: { prompt: string; text: string }) =>
      prompt === 'extract' && text.includes('knives');
    const model = await startModel((request) => (isFatal(request) ? held.opened : undefined));
    let server = await startServer({
      ...chatSettings(model),
      ...embeddingSettings(model),
      ANNALS_ATTEMPTS: '2',
      ANNALS_CHUNK_CHARACTERS: '200',
      ANNALS_CHUNKS_AT_ONCE: '1',
    });
    const messages = ['stamps', 'knives'].map(
      (thing) => `I collect ${thing}. ${'And so on. '.repeat(12)}`,
    );
    const begun = await server.profile('p').ingest(messages, { wait: false });
    for (const attempts of [1, 2]) {
      await expect.poll(() => model.requests.filter(isFatal).length).toBe(attempts);
      await expect.poll(() => server.profile('p').memories()).toHaveLength(1);
      server = await server.restart({}, 'SIGKILL');
    }
    const profile = server.profile('p');
    expect(await profile.ended(begun)).toMatchObject({
      status: 'partial',
      errors: [{ message: expect.stringContaining('died') }],
    });

    held.open();
    await profile.ok('POST', `ingestions/${begun.id}/retry`);
    expect(await profile.ended(begun)).toMatchObject({
      status: 'done',
      memories: { created: 2, reinforced: 0 },
    });
    expect(
      model.requests.filter((request) => request.prompt === 'extract' && !isFatal(request)),
    ).toHaveLength(1);
  });
});

describe('a stop', () => {
  it('answers whoever waits, spends no attempt, and leaves the work for the next start', async () => {
    const model = await startModel(() => gate().opened);
    const server = await startServer({
      ...chatSettings(model),
      ...embeddingSettings(model),
      ANNALS_ATTEMPTS: '1',
    });
    const waiting = server.profile('p').ingest(['I collect stamps']);
    await expect.poll(() => model.requests.some(({ prompt }) => prompt === 'extract')).toBe(true);
    expect(await server.stop()).toBe(0);
    expect(await waiting).toMatchObject({ status: 'pending' });

    model.script = undefined;
    expect(await (await server.restart()).profile('p').ended(await waiting)).toMatchObject({
      status: 'done',
    });
  });
});

describe('rebuild', () => {
  async function answersOf(profile: ProfileApi, ingestions: readonly Ingestion[]) {
    const memories = await profile.memories('status=all');
    const recalls = [];
    for (const when of [{}, { asOf: '2023-01-01' }]) {
      for (const query of ['Where do I live?', 'cables', 'stamps']) {
        recalls.push(
          (await profile.recall(query, { ...when, explain: true, thinkingLevel: 'low' })).results,
        );
      }
    }
    return {
      memories,
      recalls,
      histories: await Promise.all(memories.slice(-5).map(({ id }) => profile.history(id))),
      sessions: await profile.every('sessions'),
      messages: await profile.messages(),
      ingestions: await Promise.all(ingestions.map((ingestion) => profile.ended(ingestion))),
      events: await profile.events(),
    };
  }

  it('gives the same answers with no model call, and so does a restart', async () => {
    const model = await startModel(({ prompt, text }) =>
      prompt === 'verify' && text.includes('stamps') ? { status: 400 } : undefined,
    );
    const server = await startServer({
      ...chatSettings(model),
      ...embeddingSettings(model),
      ANNALS_LLM_MODEL: undefined,
      ANNALS_VERIFICATION_MODEL: 'scripted',
    });
    // A run that began by itself would change the answers while they are compared.
    await new Tenant(server, 'default', null).ok('PATCH', 'settings', {
      lifecycle: { automatic: false },
    });
    const profile = server.profile();
    const ingestions = [];
    for (const [year, city] of [
      [2020, 'Turin'],
      [2024, 'Turin'],
      [2022, 'Basel'],
    ]) {
      ingestions.push(
        await profile.ingest([`I live in ${city}.`, assistant('Noted.')], {
          timestamp: `${year}-01-01`,
          sessionId: `${year}`,
        }),
      );
    }
    ingestions.push(
      await profile.ingest(
        Array.from({ length: 220 }, (_, n) =>
          user(`Locker ${n} holds the cables`, { id: `m${n}` }),
        ),
      ),
    );
    ingestions.push(await profile.ingest([user('Locker 7 is empty', { id: 'm7' })]));
    ingestions.push(await profile.ingest(['I collect stamps.'], { sessionId: 'failing' }));
    await profile.ok('PATCH', `memories/${(await profile.remember('I speak Polish')).id}`, {
      content: 'I speak Czech',
    });
    await profile.ok('POST', 'consolidate', { wait: true });
    const before = await answersOf(profile, ingestions);
    expect(before.ingestions.at(-1)?.status).toBe('failed');
    expect(before.recalls.filter((results) => results.length > 0).length).toBeGreaterThan(3);

    model.requests.length = 0;
    const { stdout } = await annals({ ANNALS_URL: server.url }, 'rebuild', '--json');
    expect(JSON.parse(stdout)).toEqual({ profiles: 1, events: before.events.length });
    expect(await answersOf(profile, ingestions)).toEqual(before);
    expect(model.requests).toEqual([]);
    expect(await answersOf(profile.on(await server.restart()), ingestions)).toEqual(before);
  });
});
