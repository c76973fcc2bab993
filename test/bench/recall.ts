// Evidence recall of the whole product, over HTTP: npm run bench -- [FILE.jsonl.gz] [--cluster] [NAME=value ...]
import { readFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { basename, join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { z } from 'zod';
import { Server } from '../support/server.js';
import { removeTemporaryFolders, ROOT, temporaryFolder } from '../support/stores.js';
import { answerWords, evidenceRecall, mean, percentile } from './recall/measures.js';
import { ingestThroughKafka } from './recall/through-kafka.js';

const Profile = z.object({
  profile: z.string(),
  sessions: z.array(
    z.object({
      id: z.string(),
      messages: z.array(z.looseObject({ id: z.string(), content: z.string() })),
    }),
  ),
  questions: z.array(
    z.object({
      query: z.string(),
      kind: z.coerce.string(),
      referenceDate: z.string(),
      answer: z.coerce.string(),
      evidence: z.array(z.string()),
    }),
  ),
});
type Profile = z.infer<typeof Profile>;

async function ingest(server: Server, { profile, sessions }: Profile) {
  const api = server.profile(profile);
  const begun = [];
  for (const { id, messages } of sessions)
    begun.push(await api.ingest(messages, { sessionId: id, wait: false, gather: false }));
  for (const ingestion of begun) {
    const { status, errors } = await api.ended(ingestion);
    if (status !== 'done')
      throw new Error(`An ingestion ended as ${status}: ${JSON.stringify(errors)}`);
  }
}

async function ask(server: Server, { profile, sessions, questions }: Profile) {
  const api = server.profile(profile);
  const texts = new Map(
    sessions.flatMap(({ messages }) => messages.map(({ id, content }) => [id, content])),
  );
  await api.recall('warm up');
  const asked = [];
  for (const { query, kind, referenceDate, answer, evidence } of questions) {
    if (evidence.length === 0) continue;
    const startedAt = performance.now();
    const { results, degraded } = await api.recall(query, { referenceDate, limit: 20 });
    const milliseconds = performance.now() - startedAt;
    if (degraded) throw new Error(`A recall went without ${degraded.join(', ')}.`);
    const words = answerWords(results, answer, evidence.map((id) => texts.get(id)).join(' '));
    asked.push({ profile, kind, milliseconds, recall: evidenceRecall(results, evidence), words });
  }
  return asked;
}

const args = process.argv.slice(2);
const file = args.find((arg) => !/=|^--/.test(arg)) ?? join(ROOT, '../shared/data/locomo.jsonl.gz');
const settings = Object.fromEntries(
  args.filter((arg) => arg.includes('=')).map((arg) => arg.split(/=(.*)/)),
);
const lines = gunzipSync(readFileSync(file)).toString().trim().split('\n');
const profiles = lines.map((line) => Profile.parse(JSON.parse(line)));
const messages = profiles.flatMap(({ sessions }) =>
  sessions.flatMap((session) => session.messages),
).length;

const isCluster = args.includes('--cluster');
const server = await Server.start({
  ANNALS_DATA_DIR: temporaryFolder(),
  TEST_PROCESSES: isCluster ? 'yes' : '',
  ...settings,
});
try {
  console.log(
    `${basename(file)}: ${messages} messages, on ${cpus().length} cores of ${cpus()[0]?.model}`,
  );
  const startedAt = performance.now();
  if (isCluster) await ingestThroughKafka(server, profiles);
  else for (const profile of profiles) await ingest(server, profile);
  const seconds = (performance.now() - startedAt) / 1000;
  const asked: Awaited<ReturnType<typeof ask>> = [];
  for (const profile of profiles) asked.push(...(await ask(server, profile)));

  const report = (name: string, some: typeof asked) =>
    console.log(
      `  ${name.padEnd(28)}${mean(some.map(({ recall }) => recall)).toFixed(3)}  of ${some.length}`,
    );
  const times = asked.map(({ milliseconds }) => milliseconds);
  console.log(
    `evidence recall@10: ${mean(asked.map(({ recall }) => recall)).toFixed(3)} over ${asked.length} questions`,
  );
  for (const by of profiles.length > 10 ? (['kind'] as const) : (['kind', 'profile'] as const)) {
    for (const name of new Set(asked.map((each) => each[by]).sort()))
      report(
        name,
        asked.filter((each) => each[by] === name),
      );
  }
  console.log(`answer words: ${mean(asked.flatMap(({ words }) => words ?? [])).toFixed(3)}`);
  console.log(
    `recall latency: p50 ${percentile(times, 0.5).toFixed(0)} ms, p95 ${percentile(times, 0.95).toFixed(0)} ms`,
  );
  console.log(`ingest until searchable: ${(messages / seconds).toFixed(0)} messages a second`);
} finally {
  await server.stop();
  removeTemporaryFolders();
}
