import type { ChatCosts } from './chat-costs.js';
import type { Deployment } from './installation.js';
import { type ManyProfiles, SMALL_MESSAGES } from './many-profiles.js';
import type { OneProfile } from './one-profile.js';
import { figure, printFigures, printTable, type Row } from './table.js';

const ONE_PROFILE: Row<OneProfile>[] = [
  ['memories a message', (it) => it.memories],
  ['chat calls a message', (it) => it.chatCalls],
  ['texts embedded a message', (it) => it.embedded.texts],
  ['characters embedded a message', (it) => it.embedded.characters],
  ['loading up to this size, ms a message', (it) => it.loading.ms],
  ['ingest until searchable, ms a message', (it) => it.ingest?.ms],
  ['ingest, CPU ms a message', (it) => it.ingest?.cpuMs],
  ['a message sent alone, ms', (it) => it.alone?.turn.ms],
  ['a message sent alone, CPU ms', (it) => it.alone?.turn.cpuMs],
  ['`remember`, ms', (it) => it.alone?.remember.ms],
  ['recall at rest, p50 ms', (it) => it.atRest?.p50],
  ['recall at rest, p95 ms', (it) => it.atRest?.p95],
  ['recall at rest, CPU ms', (it) => it.atRest?.cpuMs],
  ['planted answers in the first ten', (it) => it.atRest?.found],
  ['recall while it ingests, p50 ms', (it) => it.underLoad?.p50],
  ['recall while it ingests, p95 ms', (it) => it.underLoad?.p95],
  ['messages a second meanwhile', (it) => it.underLoad?.rate],
  ['recall while another ingests, p50 ms', (it) => it.besideLoad?.p50],
  ['recall while another ingests, p95 ms', (it) => it.besideLoad?.p95],
  [
    'degraded recalls',
    (it) =>
      it.atRest &&
      it.atRest.degraded + (it.underLoad?.degraded ?? 0) + (it.besideLoad?.degraded ?? 0),
  ],
  ['start, s', (it) => it.startSeconds],
  ['first recall after it, ms', (it) => it.firstRecallMs],
  ['rebuild, s', (it) => it.rebuild && (it.rebuild.ms * it.size) / 1000],
  ['database, bytes a message', (it) => it.bytes.database],
  ['… events', (it) => it.bytes.log],
  ['… vault, with the vectors', (it) => it.bytes.vault],
  ['… other tables', (it) => it.bytes.tables],
  ['… indexes', (it) => it.bytes.indexes],
  ['WAL written, bytes a message', (it) => it.bytes.wal],
  ['Elasticsearch, bytes a message', (it) => it.bytes.search || undefined],
  ['the real embedder, CPU ms a message', (it) => it.memory?.embedding.message],
  ['the real embedder, CPU ms a recall', (it) => it.memory?.embedding.recall],
  ['resident memory, steady, MB', (it) => it.memory?.steady],
  ['resident memory, peak, MB', (it) => it.memory?.peak],
];

export function printOneProfile(deployment: Deployment, columns: readonly OneProfile[]) {
  printFigures('messages in one profile', columns, ONE_PROFILE);
  const rows = [['ratio or bound', 'measured', 'at most', '']];
  const judge = (name: string, value: number, most: number) => {
    if (!Number.isNaN(value))
      rows.push([name, figure(value), figure(most), value <= most ? 'met' : 'MISSED']);
  };
  const over = (a = NaN, b = NaN) => a / b;
  for (const it of columns) {
    const at = figure(it.size);
    const tenth = columns.find(({ size }) => size * 10 === it.size);
    const hundredth = columns.find(({ size }) => size * 100 === it.size);
    const stored = (column?: OneProfile) => column && column.bytes.database + column.bytes.search;
    judge(`time a message, ${at} over a tenth`, over(it.ingest?.ms, tenth?.ingest?.ms), 1.3);
    judge(`bytes a message, ${at} over a tenth`, over(stored(it), stored(tenth)), 1.3);
    judge(`recall p95, ${at} over a hundredth`, over(it.atRest?.p95, hundredth?.atRest?.p95), 3);
    judge(`p95 while it ingests over rest, ${at}`, over(it.underLoad?.p95, it.atRest?.p95), 3);
    judge(`p95 while another does, ${at}`, over(it.besideLoad?.p95, it.atRest?.p95), 3);
    if (deployment === 'embedded') judge(`peak memory at ${at}, MB`, it.memory?.peak ?? NaN, 1500);
  }
  printTable(rows);
}

const MANY_PROFILES: Row<ManyProfiles>[] = [
  ['copying up to this number, s', (it) => it.loadingSeconds],
  ['database, bytes a profile', (it) => it.bytes.database],
  ['Elasticsearch, bytes a profile', (it) => it.bytes.search || undefined],
  ['ingest into a new profile, ms a message', (it) => it.fresh.ms],
  ['ingest into a new profile, CPU ms a message', (it) => it.fresh.cpuMs],
  ['ingest into a stored one, ms a message', (it) => it.known.ms],
  ["a profile's first recall, p50 ms", (it) => it.cold.p50],
  ["a profile's first recall, p95 ms", (it) => it.cold.p95],
  ['its second, p50 ms', (it) => it.warm.p50],
  ['its second, p95 ms', (it) => it.warm.p95],
  ['planted answers in the first ten', (it) => it.cold.found],
  ['degraded recalls', (it) => it.cold.degraded + it.warm.degraded],
  ['rebuild, ms a profile', (it) => it.rebuild.ms],
  ['idle, CPU ms a second', (it) => it.idle.cpuMs],
  ['start, s', (it) => it.startSeconds],
  ['resident memory, MB', (it) => it.memory],
];

export function printManyProfiles(columns: readonly ManyProfiles[]) {
  printFigures(`profiles of ${SMALL_MESSAGES} messages`, columns, MANY_PROFILES);
}

export function printChatCosts(costs: ChatCosts) {
  printTable([
    ['with a language model', 'calls', 'prompt tokens', 'reply tokens'],
    ...Object.entries(costs).map(([name, { calls, promptTokens, replyTokens }]) => [
      `a ${name}`,
      ...[calls, promptTokens, replyTokens].map(figure),
    ]),
  ]);
}
