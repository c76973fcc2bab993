/**
 * Evidence recall of the whole product over HTTP, and its speed beside that of embedding alone.
 *
 *   npm run bench -- [FILE] [--cluster] [--levels medium,high] [--only PROFILE] [NAME=value ...]
 *   npm run bench -- [FILE] [--consolidate] [--from STORE] ...
 */
import { cpSync } from 'node:fs';
import { cpus } from 'node:os';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { ThinkingLevel } from '#contracts';
import {
  type Case,
  type ColumnReport,
  type DataSet,
  depthsOf,
  evaluate,
  openDataSet,
  reportOf,
  type Summary,
} from '#eval';
import { environmentWith, Server } from '../support/server.js';
import { removeTemporaryFolders, ROOT, temporaryFolder } from '../support/stores.js';
import { aroundConsolidation } from './recall/around-consolidation.js';
import { timeMessages, timeQueries } from './recall/embedding-alone.js';
import { ingestThroughKafka } from './recall/through-kafka.js';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    cluster: { type: 'boolean', default: false },
    consolidate: { type: 'boolean', default: false },
    from: { type: 'string' },
    levels: { type: 'string', default: 'medium' },
    only: { type: 'string', multiple: true },
  },
});
const file =
  positionals.find((arg) => !arg.includes('=')) ?? join(ROOT, '../shared/data/locomo.jsonl.gz');
const settings = Object.fromEntries(
  positionals.filter((arg) => arg.includes('=')).map((arg) => arg.split(/=(.*)/)),
);
const ways = values.levels.split(',').map((level) => {
  return { label: level, request: { thinkingLevel: ThinkingLevel.parse(level) } };
});
const depths = depthsOf([10]);

const whole = await openDataSet(file, { only: values.only });
const cases: Case[] = [];
for await (const each of whole.cases())
  cases.push({ ...each, questions: each.questions.filter(({ evidence }) => evidence.length > 0) });
const data: DataSet = {
  ...whole,
  async *cases() {
    yield* cases;
  },
};
const sessions = cases.flatMap((each) => each.sessions);
const messages = sessions.flatMap((session) => session.messages).length;

async function measure(server: Server) {
  const startedAt = performance.now();
  if (values.cluster) await ingestThroughKafka(server, cases);
  const seconds = (performance.now() - startedAt) / 1000;
  const evaluation = await evaluate(data, { url: server.url }, ways, {
    depths,
    placement:
      values.cluster || values.from ? { profiles: 'existing' } : { profiles: 'new', keep: true },
    // So that the first level's latency is that of a run without the others.
    inColumnOrder: true,
  });
  const ingested = values.cluster ? { messages, seconds, failures: [] } : evaluation.ingested;
  return reportOf([{ ...evaluation, ingested }], { depths }).columns;
}

function describe(
  { label, overall, byKind, byProfile }: ColumnReport,
  alone: { p50: number; p95: number },
) {
  const line = ([name, { recall, questions }]: [string, Summary]) =>
    `  ${name.padEnd(28)}${recall[10]?.toFixed(3)}  of ${questions}`;
  const { p50, p95 } = overall.milliseconds;
  return [
    `${label}: evidence recall@10: ${overall.recall[10]?.toFixed(3)} over ${overall.questions} questions`,
    ...Object.entries(byKind).map(line),
    ...(cases.length > 10 ? [] : Object.entries(byProfile).map(line)),
    `answer words: ${overall.answerWords?.toFixed(3)}`,
    `tokens a recall: ${overall.tokens?.toFixed(0)}`,
    `recall latency: p50 ${p50?.toFixed(1)} ms, p95 ${p95?.toFixed(1)} ms`,
    `recall p95 over embedding alone: ${(p95! / alone.p50).toFixed(1)} times its median, ${(p95! / alone.p95).toFixed(1)} times its p95`,
  ].join('\n');
}

console.log(
  `${basename(file)}: ${messages} messages, on ${cpus().length} cores of ${cpus()[0]?.model}`,
);
const folder = temporaryFolder();
if (values.from) cpSync(values.from, folder, { recursive: true });
const server = await Server.start({
  ANNALS_DATA_DIR: folder,
  TEST_PROCESSES: values.cluster ? 'yes' : '',
  // A test server has no reranker unless it asks for the default.
  ...(ways.some(({ label }) => label === 'high') && { ANNALS_RERANK_MODEL: '' }),
  ...settings,
});
async function stop() {
  await server.stop();
  removeTemporaryFolders();
}
if (values.consolidate) {
  const isIngested = values.from !== undefined;
  console.log(await aroundConsolidation(server, data, ways, isIngested).finally(stop));
  process.exit();
}
const columns = await measure(server).finally(stop);

// With the server gone, so that it takes no core from the model.
const environment = environmentWith(settings);
const queries = cases.flatMap(({ questions }) => questions.map(({ asked }) => asked.query));
const alone = await timeQueries(environment, queries);
for (const column of columns) console.log(describe(column, alone));
console.log(
  `embedding a query alone: p50 ${alone.p50.toFixed(1)} ms, p95 ${alone.p95.toFixed(1)} ms`,
);

const { messagesPerSecond: rate, failures } = columns[0]!.ingest;
if (!values.from) {
  const embedding = await timeMessages(
    environment,
    sessions.flatMap(({ texts }) => texts),
  );
  console.log(
    [
      `embedding ${embedding.messages} messages on ${embedding.workers} cores: ${embedding.perSecond.toFixed(0)} a second`,
      `ingest until searchable: ${rate?.toFixed(0)} messages a second, ${(rate! / embedding.perSecond).toFixed(2)} of that`,
    ].join('\n'),
  );
}

const faults = [failures, ...columns.map(({ degraded }) => degraded.parts)].flatMap(Object.entries);
for (const [what, times] of faults) console.error(`Degraded ${times} times: ${what}`);
if (faults.length > 0) process.exitCode = 1;
