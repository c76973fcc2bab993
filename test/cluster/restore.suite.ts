import { join } from 'node:path';
import { expect, it } from 'vitest';
import {
  annals,
  call,
  embeddingSettings,
  startCluster,
  startModel,
  temporaryFolder,
} from '../support/harness.js';

it("restores by the ledger's topic, and replaces an index that is ahead of the store", async () => {
  const model = await startModel();
  let server = await startCluster({ ...embeddingSettings(model), TEST_PROCESSES: undefined });
  const { settings } = server;
  const indexed = async (profile: string) => {
    const url = `${settings.ELASTICSEARCH_URL}/${settings.ANNALS_INDEX_PREFIX}/_count`;
    return (await call('POST', url, { query: { term: { profile } } })).body.count;
  };
  const [ada, ben, eve] = [server.profile('ada'), server.profile('ben'), server.profile('eve')];
  await ada.remember('I live in Turin.');
  await ben.remember('I own a narrowboat.');
  const backup = join(temporaryFolder(), 'backup.jsonl');
  expect(await annals({ ANNALS_URL: server.url }, 'backup', backup)).toMatchObject({ code: 0 });

  await ada.remember('I moved to Basel.');
  await ada.ok('POST', 'rebuild');
  await ada.ok('POST', 'rebuild');
  await eve.remember('I keep bees.');
  const [adaId, benId, eveId] = await Promise.all(
    [ada, ben, eve].map(async (each) => (await each.ok('GET', '')).id),
  );
  expect(await indexed(eveId)).toBeGreaterThan(0);
  await ben.ok('DELETE', '');
  await server.stop();

  // The scripted model stands for a server that is no Elasticsearch.
  const away = await annals(
    { ...settings, ELASTICSEARCH_URL: model.url },
    'restore',
    backup,
    '--replace',
  );
  expect(away).toMatchObject({ code: 1, stderr: expect.stringContaining('Nothing was restored') });
  const { stdout } = await annals(settings, 'restore', backup, '--replace');
  expect(stdout).toMatch(/Applied 1 erasure .* the topic /);
  expect([await indexed(benId), await indexed(eveId)]).toEqual([0, 0]);
  expect(await indexed(adaId)).toBeGreaterThan(0);

  server = await server.restart();
  expect(await ada.on(server).current('Where do I live?')).toEqual(['I live in Turin.']);
  await ada.on(server).remember('I moved to Graz.');
  expect(await ada.on(server).current('Where do I live?')).toEqual(['I moved to Graz.']);
  expect((await ben.on(server).ok('GET', '')).id).toBeNull();
}, 600_000);
