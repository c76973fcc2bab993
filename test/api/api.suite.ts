import { randomUUID } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Annals } from 'annals/client';
import { expect, it } from 'vitest';
import { call, ROOT, run, startServer, temporaryFolder, user } from '../support/harness.js';
import { schemathesis } from './schemathesis.js';

/** With TEST_API_EXAMPLES, it also tries each schema's boundaries, and sequences of calls. */
const { TEST_API_EXAMPLES: examples, TEST_API_SEED: seed = '1' } = process.env;
const KEY = randomUUID();

const CHECKS = [
  'not_a_server_error',
  'status_code_conformance',
  'content_type_conformance',
  'response_headers_conformance',
  'response_schema_conformance',
  'negative_data_rejection',
];

/** One of each thing, under the word that comes before its name in a path. */
async function fill(annals: Annals, name: string) {
  await annals.createNamespace(name);
  const namespace = annals.namespace(name);
  const profile = namespace.profile('ada');
  const said = ['I live in Turin.', 'I moved to Basel.', 'I met Bo yesterday.'];
  const messages = said.map((text, index) => user(text, { id: `m${index}`, name: 'Ada' }));
  const ingestion = await profile.ingest(messages, { sessionId: 'chat', wait: true });
  const task = await profile.remember('Call the dentist.', { type: 'task' });
  await profile.memories.complete(task.id);
  return {
    namespaces: name,
    profiles: profile.name,
    sessions: 'chat',
    messages: 'm0',
    speakers: 'Ada',
    tools: 'list',
    ingestions: ingestion.id,
    parked: (await profile.get()).id,
    '{profileId}': ingestion.id,
    memories: (await profile.remember('Buy honey.', { type: 'task' })).id,
    acts: (await profile.consolidations.acts({ kind: 'expired' }).all())[0]!.id,
    consolidations: (await profile.consolidations.run({ wait: true })).id,
    keys: (await namespace.keys.create({ scopes: ['read'] })).id,
    erasures: (await profile.sessions.erase('none')).id,
    recall: (await profile.recall('Where does Ada live?')).id,
    export: await new Response(await profile.export()).text(),
  };
}

it('answers whatever schemathesis makes of /openapi.json as that file says, and never with a 5xx', async () => {
  const [program, server] = await Promise.all([
    schemathesis(),
    startServer({ ANNALS_ADMIN_KEY: KEY }),
  ]);
  const annals = new Annals({ url: server.url, apiKey: KEY });
  const stores = ['kept', 'spoilt', 'doomed'].map(async (name) => [name, await fill(annals, name)]);
  const cwd = temporaryFolder();
  writeFileSync(
    join(cwd, 'stores.json'),
    JSON.stringify(Object.fromEntries(await Promise.all(stores))),
  );
  const { code, stdout, stderr } = await run(
    program,
    [
      ...['run', `${server.url}/openapi.json`, `--url=${server.url}`, '--max-redirects=0'],
      ...[`--header=Authorization: Bearer ${KEY}`, '--generation-with-security-parameters=false'],
      ...[`--seed=${seed}`, '--generation-database=none', `--max-examples=${examples ?? 8}`],
      `--phases=${examples ? 'coverage,fuzzing,stateful' : 'fuzzing'}`,
      ...[`--checks=${CHECKS.join(',')}`, '--suppress-health-check=all', '--request-timeout=90'],
      ...['--continue-on-failure', '--no-shrink', '--no-color'],
    ],
    {
      SCHEMATHESIS_HOOKS: join(ROOT, 'test/api/hooks.py'),
      PYTHONDONTWRITEBYTECODE: '1',
      PYTHONHASHSEED: '0',
      no_proxy: '127.0.0.1',
    },
    { cwd },
  );
  expect(code, `${stdout}${stderr}\n${server.output}`).toBe(0);

  const lines = readFileSync(join(cwd, 'replies.jsonl'), 'utf8').trim().split('\n');
  const replies: [string, number][] = lines.map((line) => JSON.parse(line));
  const tried = new Set(replies.map(([route]) => route));
  const served = new Set(replies.filter(([, status]) => status < 300).map(([route]) => route));
  const unserved = [...tried].filter((route) => !served.has(route));
  console.log(`${replies.length} requests to ${tried.size} routes. Only refused:`, unserved);
  const { paths } = (await call('GET', `${server.url}/openapi.json`)).body;
  expect(tried.size).toBe(Object.values<object>(paths).flatMap(Object.keys).length);
  // Otherwise it has seen only refusals, and few replies have met their schemas.
  expect(served.size / tried.size).toBeGreaterThan(0.75);
});
