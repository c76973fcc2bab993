import { beforeAll, expect, it } from 'vitest';
import type { Decision } from '#contracts';
import {
  call,
  chatSettings,
  embeddingSettings,
  Server,
  startModel,
  startServer,
} from '../support/harness.js';

const LOW = { thinkingLevel: 'low' };

let one: Server;
let two: Server;
beforeAll(async () => {
  const model = await startModel();
  one = await startServer({
    ...chatSettings(model),
    ...embeddingSettings(model),
    ANNALS_GATHER_QUIET_SECONDS: '600',
  });
  two = await Server.start(one.settings);
});

const namespace = () => `${one.url}/v1/namespaces/default`;
const steer = (controller: object) => call('PATCH', `${namespace()}/settings`, { controller });

it("reads a stuck session's turns at once when it is on, and else gathers them", async () => {
  const ann = one.profile();
  await ann.ingest(['I collect stamps']);
  const report = async (sessionId: string, outcome: string) => {
    const { id: recallId } = await ann.recall('stamps', { sessionId, ...LOW });
    await ann.on(two).ok('POST', 'feedback', { recallId, outcome });
  };
  const sayAfterFailure = async (sessionId: string) => {
    await report(sessionId, 'failure');
    return ann.ingest(['I play the oboe'], { sessionId, wait: false });
  };
  const writes = async () => {
    const { choices } = (await call('GET', `${namespace()}/controller`)).body;
    return choices.filter(({ point }: Decision) => point === 'write');
  };

  const shadowed = await sayAfterFailure('first');
  await expect.poll(writes).toMatchObject([{ action: 'extract-now', acted: false }]);
  await steer({ mode: 'on' });
  expect(await ann.ended(await sayAfterFailure('second'))).toMatchObject({ status: 'done' });
  expect(await ann.ok('GET', `ingestions/${shadowed.id}`)).toMatchObject({ status: 'pending' });

  await report('second', 'success');
  expect((await ann.events('feedback.given')).at(-1).data.decisions).toContainEqual(
    expect.objectContaining({ point: 'write', action: 'extract-now', k: 1, distance: 1 }),
  );
  await ann.ok('DELETE', '');
});

it('takes feedback on one replica for a recall of another, and both act on what it teaches', async () => {
  const ann = one.profile();
  const replicas = [ann, ann.on(two)];
  await ann.ingest(Array.from({ length: 12 }, (_, at) => `Locker ${at} holds cables`));
  await steer({ mode: 'on', tokenPrice: 2 });
  const counts = () =>
    Promise.all(replicas.map(async (each) => (await each.recall('cables', LOW)).results.length));
  expect(await counts()).not.toContain(0);

  // Episodes that succeed with none of the results teach it to serve none.
  const episodes = await Promise.all(
    Array.from({ length: 60 }, async (_, at) => {
      const { id } = await replicas[at % 2]!.recall('cables', { limit: 20, ...LOW });
      const report = { recallId: id, used: [], outcome: 'success' };
      const other = await replicas[(at + 1) % 2]!.ok('POST', 'feedback', report);
      return [other.recorded, (await replicas[at % 2]!.ok('POST', 'feedback', report)).recorded];
    }),
  );
  expect(episodes).toEqual(Array(60).fill([true, false]));
  await expect.poll(counts).toEqual([0, 0]);

  await ann.ok('DELETE', '');
  await ann.ingest(['Locker 1 holds cables']);
  await expect.poll(async () => (await counts()).includes(0)).toBe(false);
});
