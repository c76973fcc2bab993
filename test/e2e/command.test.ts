import { readdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import {
  annals,
  assistant,
  type Environment,
  Server,
  temporaryFolder,
  user,
} from '../support/harness.js';

const folder = temporaryFolder();
const store: Environment = { ANNALS_DATA_DIR: join(folder, 'data') };
const json = async (...args: string[]) =>
  JSON.parse((await annals(store, ...args, '--json')).stdout);

function fileOf(name: string, content: unknown) {
  writeFileSync(
    join(folder, name),
    typeof content === 'string' ? content : JSON.stringify(content),
  );
  return join(folder, name);
}

const chat = fileOf('chat.json', [
  user('I live in Quillwort.'),
  assistant('Nice.'),
  user('I moved to Basel.'),
]);

describe('the annals command with no server', () => {
  it('makes the store and its key, and ingests a file', async () => {
    const { code, stdout, stderr } = await annals(store, 'ingest', chat, '--profile', 'marigold');
    expect(code).toBe(0);
    expect(stdout).toContain('2 memories created, 0 reinforced, 1 superseded');
    expect(stderr).toContain('100%');
    const key = join(folder, 'data', 'master.key');
    expect(stderr).toContain(key);
    expect(statSync(key).mode & 0o777).toBe(0o600);
  });

  it('leaves no readable word on disk', () => {
    const files = readdirSync(join(folder, 'data'), {
      recursive: true,
      withFileTypes: true,
    }).filter((entry) => entry.isFile());
    const holding = (word: string) =>
      files.filter(({ parentPath, name }) => readFileSync(join(parentPath, name)).includes(word));
    expect(holding('memory.created')).not.toEqual([]);
    for (const word of ['Quillwort', 'quillwort', 'marigold', 'chat.json'])
      expect(holding(word)).toEqual([]);
  });

  it('has two commands at once take turns', async () => {
    const [recall, listed] = await Promise.all([
      json('recall', 'Where do I live?', '-p', 'marigold'),
      json('list', '-p', 'marigold'),
    ]);
    expect(recall.results[0]).toMatchObject({
      content: expect.stringContaining('Basel'),
      id: listed.items[0].id,
    });
    expect(recall.degraded).toBeUndefined();
  });

  it('stops on a wrong key or a missing one', async () => {
    const wrong = await annals({ ...store, ANNALS_MASTER_KEY: 'x'.repeat(44) }, 'list');
    expect(wrong).toMatchObject({ code: 1, stderr: expect.stringContaining('not the master key') });
    const key = join(folder, 'data', 'master.key');
    renameSync(key, `${key}.away`);
    expect(await annals(store, 'list')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(`Put back ${key}`),
    });
    renameSync(`${key}.away`, key);
  });
});

describe('the annals command beside a server', () => {
  let server: Server;
  beforeAll(async () => {
    server = await Server.start(store);
  });

  it('finds the server by its data folder, which a second server may not open', async () => {
    const memory = await json('remember', 'I moved to Graz', '-p', 'marigold', '-m', 'via=cli');
    expect(await server.profile('marigold').memories()).toMatchObject([
      { id: memory.id, metadata: { via: 'cli' } },
    ]);
    expect((await annals(store, 'history', memory.id, '-p', 'marigold')).stdout).toMatch(
      /Quillwort[^]*Basel[^]*Graz/,
    );
    await expect(Server.start(store)).rejects.toThrow(/Another Annals process/);
  });

  it('changes nothing when a file comes again, and splits one that is past the limits', async () => {
    expect((await json('ingest', chat, '-p', 'marigold')).messages).toMatchObject({
      accepted: 0,
      duplicates: 3,
    });
    const many = fileOf(
      'many.jsonl',
      [1, 2, 3, 4, 5].map((n) => JSON.stringify(user(`Locker ${n} holds cables`))).join('\r\n'),
    );
    const { stdout } = await annals(
      { ...store, ANNALS_MAX_MESSAGES: '2' },
      'ingest',
      many,
      '--json',
    );
    expect(JSON.parse(stdout)).toMatchObject({
      status: 'done',
      ids: { length: 3 },
      memories: { created: 5 },
    });
  });

  it('keeps stored text from driving the terminal', async () => {
    await server.profile('odd').remember('Wipe \u001b[2J the screen');
    expect((await annals(store, 'list', '-p', 'odd')).stdout).toContain('Wipe \ufffd[2J');
  });

  it.each([
    [['ingest', join(folder, 'absent.json')], 'Cannot read'],
    [['ingest', fileOf('broken.jsonl', '{"role":"user","content":"a"}\n{"role":')], 'line 2'],
    [['recall', 'x', '--as-of', 'soon'], 'asOf'],
    [['acts', '--limit', '-1'], '1 or more'],
    [['history', 'nothing'], 'no such memory'],
  ])('says why %j fails', async (args, cause) => {
    const { code, stderr } = await annals(store, ...args);
    expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringContaining(cause) });
    expect(stderr).not.toContain('    at ');
  });

  it('says so when the server that it was told of has gone', async () => {
    await server.stop();
    expect((await annals({ ANNALS_URL: server.url }, 'list')).stderr).toContain(
      'Cannot reach Annals',
    );
  });
});
