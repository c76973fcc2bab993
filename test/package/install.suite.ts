import { cpSync, existsSync, readdirSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, describe, expect, it } from 'vitest';
import { ROOT, run, Server, startServer, temporaryFolder, user } from '../support/harness.js';
import { integrationSnippets } from '../support/snippets.js';

/** A repository of the working tree as it stands, committed or not. */
const repository = temporaryFolder();

async function succeed(cwd: string, command: string, ...args: string[]) {
  const { code, stdout, stderr } = await run(
    command,
    args,
    { ANNALS_DATA_DIR: join(cwd, 'data') },
    { cwd },
  );
  expect(code, stdout + stderr).toBe(0);
  return stdout;
}

beforeAll(async () => {
  const files = await succeed(
    ROOT,
    'git',
    'ls-files',
    '-z',
    '--cached',
    '--others',
    '--exclude-standard',
  );
  for (const file of files
    .split('\0')
    .filter((name) => name !== '' && existsSync(join(ROOT, name)))) {
    cpSync(join(ROOT, file), join(repository, file));
  }
  await succeed(repository, 'git', 'init');
  await succeed(repository, 'git', 'add', '.');
  await succeed(
    repository,
    'git',
    '-c',
    'user.name=test',
    '-c',
    'user.email=test@example.invalid',
    'commit',
    '-m',
    'Test',
  );
});

async function installAndUse(source: string) {
  const folder = temporaryFolder();
  writeFileSync(join(folder, 'package.json'), '{}');
  writeFileSync(
    join(folder, 'chat.json'),
    JSON.stringify([user('I adopted a greyhound.'), user('I live in Turin.')]),
  );
  await succeed(folder, 'npm', 'install', '--no-audit', '--prefer-offline', source);
  const annals = join(folder, 'node_modules/.bin/annals');
  await succeed(folder, annals, 'ingest', 'chat.json', '--profile', 'p');
  const { results, degraded } = JSON.parse(
    await succeed(folder, annals, 'recall', 'Do I have a dog?', '--profile', 'p', '--json'),
  );
  expect(degraded).toBeUndefined();
  expect(results[0].content).toContain('greyhound');

  const server = await Server.start(
    { ANNALS_DATA_DIR: join(folder, 'data') },
    { command: [annals, 'serve'], cwd: folder },
  );
  const [, script = ''] =
    /<script.* src="(.+?)"/.exec(await (await fetch(server.url)).text()) ?? [];
  expect(await (await fetch(new URL(script, server.url))).text()).toContain(
    'Nothing is remembered yet',
  );
  await server.stop();

  await typeCheck(folder, useOfClient('annals/client'), '--skipLibCheck');
  const imports = ['client', 'client/openai', 'dist/libs/contracts/src/index.js'];
  const program = imports.map((path) => `import 'annals/${path}';`).join('');
  await succeed(folder, process.execPath, '--input-type=module', '--eval', program);
}

/** Leaves main.mjs in the folder. */
async function typeCheck(folder: string, program: string, ...flags: string[]) {
  writeFileSync(join(folder, 'main.mts'), program);
  const tsc = join(ROOT, 'node_modules/typescript-native/bin/tsc');
  await succeed(
    folder,
    process.execPath,
    tsc,
    '--strict',
    '--module',
    'nodenext',
    '--target',
    'es2022',
    ...flags,
    'main.mts',
  );
}

/** The errors that it expects show that the types have not decayed into `any`. */
function useOfClient(name: string) {
  return `
    import { Annals, type Memory } from '${name}';
    const profile = new Annals().profile('p');
    const [memory]: Memory[] = await profile.memories.list({ status: 'active', limit: 1 }).all();
    console.log(memory?.content);
    // @ts-expect-error
    () => profile.recall('bees', { thinkingLevel: 'highest' });
    // @ts-expect-error
    () => memory?.sources[0]?.quotation;`;
}

describe('a fresh clone', () => {
  it('installs, builds and serves on npm start, and skips both the second time', async () => {
    const start = () =>
      Server.start(
        { ANNALS_DATA_DIR: join(repository, '.cache') },
        { command: ['npm', 'start'], cwd: repository },
      );
    const builtAt = () => statSync(join(repository, 'dist/bundle/cli.js')).mtimeMs;
    const first = await start();
    expect(first.output).toMatch(/Installing[^]*Building[^]*master\.key[^]*Try:/);
    await first.profile('p').remember('I keep bees');
    await first.stop();

    const before = builtAt();
    const second = await start();
    expect(second.output).not.toMatch(/Installing|Building/);
    expect(builtAt()).toBe(before);
    expect(
      await succeed(repository, 'npx', '--no', 'annals', 'list', '-p', 'p', '--url', second.url),
    ).toContain('I keep bees');
    await second.stop();
  });
});

describe('annals-client', () => {
  const folder = temporaryFolder();

  beforeAll(async () => {
    const packed = await succeed(repository, 'npm', 'run', '--silent', 'pack:client', '--', folder);
    writeFileSync(join(folder, 'package.json'), '{}');
    await succeed(folder, 'npm', 'install', '--no-audit', '--offline', packed.trim());
  }, 600_000);

  it('installs with no other package, type-checks alone, and reads from a server', async () => {
    expect(readdirSync(join(folder, 'node_modules')).sort()).toEqual([
      '.package-lock.json',
      'annals-client',
    ]);
    await typeCheck(folder, useOfClient('annals-client'));
    const server = await startServer();
    await server.profile('p').remember('I keep bees');
    const { stdout, stderr } = await run(
      process.execPath,
      ['main.mjs'],
      { ANNALS_URL: server.url },
      { cwd: folder },
    );
    expect(stdout + stderr).toBe('I keep bees\n');
    await server.stop();
  });

  it("type-checks docs/integrations.md, beside the frameworks' packages", async () => {
    for (const name of ['ai', '@ai-sdk', 'openai', '@langchain', '@types'])
      symlinkSync(join(ROOT, 'node_modules', name), join(folder, 'node_modules', name));
    await typeCheck(folder, integrationSnippets(), '--skipLibCheck', '--types', 'node');
  });
});

// npm packs a git URL as `npm pack` would, so this covers the tarball too.
it('installed in an empty folder, annals ingests, recalls and serves its console', async () => {
  await installAndUse(`git+${pathToFileURL(repository).href}`);
});
