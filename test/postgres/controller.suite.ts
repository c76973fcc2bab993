import { expect, it } from 'vitest';
import { call, embeddingSettings, Server, startModel, startServer } from '../support/harness.js';

it('takes feedback on one replica for a recall of another, and both act on what it teaches', async () => {
  const one = await startServer(embeddingSettings(await startModel()));
  const two = await Server.start(one.settings);
  const ann = one.profile();
  const replicas = [ann, ann.on(two)];
  await ann.ingest(Array.from({ length: 12 }, (_, at) => `Locker ${at} holds cables`));
  const controller = { mode: 'on', tokenPrice: 2 };
  await call('PATCH', `${one.url}/v1/namespaces/default/settings`, { controller });
  const counts = () =>
    Promise.all(replicas.map(async (each) => (await each.recall('cables')).results.length));
  expect(await counts()).not.toContain(0);

  // Episodes that succeed with none of the results teach it to serve none.
  const episodes = await Promise.all(
    Array.from({ length: 60 }, async (_, at) => {
      const { id } = await replicas[at % 2]!.recall('cables', { limit: 20 });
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
