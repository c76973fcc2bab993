import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { Event } from '#contracts';
import { groupBy } from '#domain';
import { openLog } from '#log';
import { readSettings } from '#settings';
import { embeddingSettings, emptyStore, Server, startModel } from '../support/harness.js';

// These files are what a release wrote. They are never made again: a new format adds its own.
const frozen = (name: string) => readFileSync(new URL(`frozen/${name}`, import.meta.url), 'utf8');
const rows = frozen('format-1.rows.jsonl')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));
const answers = JSON.parse(frozen('format-1.answers.json'));

it('has a frozen event of every type', () => {
  const backup = ['transfer', 'lifecycle'].flatMap((set) =>
    frozen(`../frozen-${set}/format-1.backup.jsonl`).trim().split('\n'),
  );
  const exported = frozen('../frozen-working/format-1.export.jsonl').trim().split('\n');
  const types = new Set([
    ...[...rows, ...backup.map((line) => JSON.parse(line))].map(({ row }) => row?.type),
    ...exported.map((line) => JSON.parse(line).type),
  ]);
  expect(
    Event.options.map(({ shape }) => shape.type.value).filter((type) => !types.has(type)),
  ).toEqual([]);
});

it('rebuilds from a frozen log and vault all that they held', async () => {
  const model = Object.assign(await startModel(), { embeddingWidth: 8 });
  const settings = {
    ...(await emptyStore()),
    ...embeddingSettings(model),
    ANNALS_MASTER_KEY: answers.masterKey,
  };
  const log = await openLog(readSettings(settings));
  await log.database.shared(async (sql) => {
    await sql.run('delete from namespaces; delete from events');
    for (const [table, own] of groupBy(rows, (each) => each.table))
      await sql.insert(
        table,
        own.map(({ row }) => row),
      );
  });
  await log.close();

  const profile = (await Server.start(settings)).profile('ada');
  await profile.ok('POST', 'rebuild');
  expect(await profile.memories('status=all')).toMatchObject(answers.memories);
  expect(await profile.messages()).toMatchObject(answers.messages);
  for (const ingestion of answers.ingestions)
    expect(await profile.ended(ingestion)).toMatchObject(ingestion);
  expect(
    (await profile.recall('Turin', { explain: true })).results[0]?.explain?.channels,
  ).toHaveProperty('vector');
  expect(
    (
      await profile.ingest([
        { role: 'user', name: 'Ada', content: 'I live in Turin.', id: 'm2020' },
      ])
    ).messages.duplicates,
  ).toBe(1);
  expect(
    (await profile.ingest([{ role: 'user', name: 'Ada', content: 'I moved to Graz.' }])).memories
      .superseded,
  ).toBe(1);
});
