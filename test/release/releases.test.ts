import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { Variables, VERSION } from '#settings';
import { ADMIN_KEY, Tenant } from '../e2e/access.fixtures.js';
import { exportOf, importInto, liveALife } from '../e2e/transfer.fixtures.js';
import {
  call,
  embeddingSettings,
  type ProfileApi,
  Server,
  startModel,
  temporaryFolder,
} from '../support/harness.js';
import { everyUsage } from '../support/program.js';
import { breaksBetween } from './api-breaks.js';
import { pack, unpack } from './packed-folder.js';

// A folder a release, holding what it wrote. FREEZE=1 makes that of a new version, and never one again.
const HERE = import.meta.dirname;
const RELEASES = readdirSync(HERE).filter((name) => /^\d+\.\d+\.\d+$/.test(name));

async function serve(folder: string, more = {}) {
  const model = Object.assign(await startModel(), { embeddingWidth: 64 });
  return Server.start({ ANNALS_DATA_DIR: folder, ...embeddingSettings(model), ...more });
}

async function heldBy(profile: ProfileApi) {
  const memories = await profile.memories('status=all');
  const sessions = await profile.every('sessions');
  return {
    // Strength fades with the clock.
    memories: memories.map(({ strength, ...memory }) => memory),
    sessions,
    messages: await Promise.all(sessions.map(({ id }) => profile.messages(id))),
    scratchpad: await profile.ok('GET', 'sessions/notes/scratchpad'),
  };
}

const namesNow = () => ({ usages: everyUsage(), settings: Object.keys(Variables.shape) });
const described = async ({ url }: Server) => (await call('GET', `${url}/openapi.json`)).body;

it.runIf(process.env.FREEZE && !existsSync(join(HERE, VERSION)))('freezes this release', async () => {
  const folder = temporaryFolder();
  const server = await serve(folder);
  const profile = server.profile('ada');
  await new Tenant(server, 'default', null).ok('PATCH', 'settings', { lifecycle: { automatic: false } });
  await liveALife(profile);
  await profile.ok('PUT', 'sessions/notes/scratchpad', { content: 'Next: buy reeds.' });
  await profile.ok('POST', `memories/${(await profile.remember('I own a kayak.')).id}/forget`);
  await profile.ok('POST', 'consolidate', { wait: true });
  const [held, exported, api] = [await heldBy(profile), await exportOf(profile), await described(server)];
  const guarded = await server.restart({ ANNALS_ADMIN_KEY: ADMIN_KEY });
  const { key } = await new Tenant(guarded, 'default').withKey(['read'], { profiles: ['ada'] });
  await guarded.stop();

  mkdirSync(join(HERE, VERSION));
  const json = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`;
  for (const [name, content] of Object.entries({
    'data-folder.br': pack(folder),
    'export.jsonl': exported,
    'answers.json': json({ key, held }),
    'openapi.json': `${JSON.stringify(api)}\n`,
    'names.json': json(namesNow()),
  }))
    writeFileSync(join(HERE, VERSION, name), content);
});

it('has the fixtures of this version', () => {
  expect(readdirSync(HERE)).toContain(VERSION);
});

describe.each(RELEASES)('what release %s left', (release) => {
  const read = (name: string) => readFileSync(join(HERE, release, name));
  const { key, held } = JSON.parse(read('answers.json').toString());
  let server: Server;
  beforeAll(async () => {
    const folder = temporaryFolder();
    unpack(read('data-folder.br'), folder);
    server = await serve(folder);
  });

  it('opens whole, as a data folder and as an export', async () => {
    await importInto(server.profile('copy'), read('export.jsonl').toString());
    for (const profile of [server.profile('ada'), server.profile('copy')]) {
      expect(await heldBy(profile)).toMatchObject(held);
      expect((await profile.current('Where does Ada live?'))[0]).toContain('Basel');
      expect((await profile.current('kayak marzipan')).join()).not.toMatch(/kayak|marzipan/);
    }
  });

  it('still has every route, field, command, flag and setting', async () => {
    const api = JSON.parse(read('openapi.json').toString());
    expect(breaksBetween(api, await described(server))).toEqual([]);
    const { usages, settings } = JSON.parse(read('names.json').toString());
    expect(namesNow()).toEqual({
      usages: expect.arrayContaining(usages),
      settings: expect.arrayContaining(settings),
    });
  });

  it('still honours its key, for no more than it was given', async () => {
    const holder = new Tenant(await server.restart({ ANNALS_ADMIN_KEY: ADMIN_KEY }), 'default', key);
    const statuses = ['ada', 'copy'].map((name) => holder.status('GET', `profiles/${name}`));
    expect(await Promise.all(statuses)).toEqual([200, 403]);
  });
});
