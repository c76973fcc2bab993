import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { beforeAll, expect, it } from 'vitest';
import {
  chatSettings,
  run,
  type Server,
  startModel,
  startServer,
  temporaryFolder,
} from '../support/harness.js';

const MAIN = fileURLToPath(new URL('../../dist/bundle/cli.js', import.meta.url));
const MEM0 = fileURLToPath(new URL('mem0/get-all.json', import.meta.url));
const folder = temporaryFolder();
let server: Server;
let model: Awaited<ReturnType<typeof startModel>>;

beforeAll(async () => {
  model = await startModel();
  server = await startServer({ ...chatSettings(model), ANNALS_MAX_MESSAGES: '8' });
});

async function annals(args: string[], input = '') {
  const ran = await run(
    process.execPath,
    [MAIN, ...args, '--json'],
    { ANNALS_URL: server.url },
    { input },
  );
  return { ...ran, json: JSON.parse(ran.stdout || 'null') };
}

it("imports Mem0's memories for each owner, with their dates and no model, and only once", async () => {
  const { json } = await annals(['import', '--from', 'mem0', MEM0]);
  expect(json).toMatchObject({
    profiles: ['ines', 'bo', 'coach', 'ticket-7'],
    messages: { accepted: 7 },
  });
  const memories = await server.profile('ines').memories();
  expect(memories.map(({ content }) => content).sort()).toEqual([
    'I live in Basel',
    'Keeps four beehives',
  ]);
  expect(memories.find(({ content }) => content.includes('bee'))).toMatchObject({
    origin: 'imported',
    validFrom: expect.toSatisfy((time) => Date.parse(time) === Date.parse('2024-03-10T16:00:00Z')),
    metadata: { agent_id: 'coach', 'source.app': 'diary', tags: '["bees"]', stars: 5 },
    sources: [{ sessionId: 'spring' }],
  });
  const [erased] = await server.profile('bo').memories();
  await server.profile('bo').ok('DELETE', `memories/${erased?.id}`);
  expect((await annals(['import', '--from', 'mem0', MEM0])).json).toMatchObject({
    messages: { accepted: 0 },
    memories: { created: 0, reinforced: 0 },
  });
  expect(await server.profile('bo').memories()).toHaveLength(1);
  expect(model.requests).toEqual([]);
});

it("takes a vendor's request over HTTP, and lends the speaker's name to no tool", async () => {
  const profile = server.profile('http');
  const content = [
    { type: 'tool_result', tool_use_id: 'c', content: 'I live in Oslo.' },
    { type: 'text', text: 'I live in Turin.' },
  ];
  const body = { messages: { messages: [{ role: 'user', content }] }, speaker: 'Ines', wait: true };
  await profile.ok('POST', 'ingest', body);
  expect(await profile.messages()).toMatchObject([
    { origin: 'tool', name: null },
    { origin: 'human', name: 'Ines' },
  ]);
});

it('ingests the good files of a folder, and names the others', async () => {
  const message = { author: { role: 'user' }, content: { content_type: 'text', parts: ['Hello'] } };
  const files = {
    'conversations.json': JSON.stringify([{ id: 'c1', mapping: { a: { message } } }]),
    'user.json': '{"email":"ines@example.com"}',
    'more/chat.txt': Buffer.from('\ufeffInes: Hello\r\nBo: Hi\r\n', 'utf16le'),
    'dates.csv': 'date,text\n2024-01-01,Hello\n03/04/2024,Hi\n',
  };
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  const { code, json, stderr } = await annals(['ingest', folder, '-p', 'folder']);
  expect([code, json.messages.accepted]).toEqual([1, 3]);
  expect(stderr).toMatch(/user\.json: passed over[^]*dates\.csv: line 3 .*--dates/);
  expect(await server.profile('folder').messages('c1')).toHaveLength(1);
});

it("goes on where it stopped, within the server's own limits, and doubles nothing", async () => {
  const lines = Array.from({ length: 17 }, (_, n) => `Ines: ${n % 5 < 2 ? 'ok' : `Locker ${n}`}`);
  await annals(['ingest', '-', '-p', 'resumed'], lines.slice(0, 7).join('\n'));
  const { json } = await annals(['ingest', '-', '-p', 'resumed'], lines.join('\n'));
  expect(json.messages).toEqual({ accepted: 10, duplicates: 7, skipped: 0 });
  const stored = await server.profile('resumed').messages();
  expect(stored.map(({ content }) => `Ines: ${content}`)).toEqual(lines);
});
