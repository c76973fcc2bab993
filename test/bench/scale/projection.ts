import type { ChatCosts } from './chat-costs.js';
import type { Deployment } from './installation.js';
import { type ManyProfiles, SMALL_MESSAGES } from './many-profiles.js';
import type { OneProfile } from './one-profile.js';
import { figure, printTable } from './table.js';

export interface Run {
  deployment: Deployment;
  machine: string;
  oneProfile: OneProfile[];
  manyProfiles: ManyProfiles[];
  chat?: ChatCosts;
}

export const ASSUMPTIONS = {
  profiles: 10_000_000,
  messagesAProfile: 200,
  shareActiveADay: 0.05,
  messagesAnActiveDay: 20,
  recallsAnActiveDay: 10,
  peakOverMean: 3,
  shareOfCoresUsedAtPeak: 0.6,
  shareOfDiskUsed: 0.7,
  searchCopies: 2,
  searchNodeGigabytes: 500,
  shardGigabytes: 40,
};

const PREFERRED: Deployment[] = ['cluster', 'single', 'embedded'];

/**
 * Each figure is from the run that is most like a cluster and has it. Bytes are taken at the largest
 * size, where what a store costs anyway counts least, and CPU at the size nearest to the assumed one.
 */
export function printProjection(runs: readonly Run[], assumed: typeof ASSUMPTIONS) {
  const ordered = PREFERRED.flatMap((each) => runs.filter(({ deployment }) => deployment === each));
  const inputs: string[][] = [];
  const measured = <Column>(
    name: string,
    columnsOf: (run: Run) => Column[],
    valueOf: (column: Column) => number | undefined,
  ) => {
    for (const run of ordered) {
      const value = columnsOf(run).map(valueOf).findLast(Number.isFinite);
      if (value === undefined) continue;
      inputs.push([name, figure(value), run.deployment]);
      return value;
    }
    return NaN;
  };
  const one = (name: string, valueOf: (column: OneProfile) => number | undefined) =>
    measured(name, (run) => run.oneProfile, valueOf);
  const distanceOf = ({ size }: OneProfile) => Math.abs(Math.log(size / assumed.messagesAProfile));
  const cpu = (name: string, valueOf: Cpu) =>
    measured(
      name,
      (run) => run.oneProfile.toSorted((a, b) => distanceOf(b) - distanceOf(a)),
      valueOf,
    );
  const chat = (name: string, valueOf: (costs: ChatCosts) => number) =>
    measured(name, (run) => (run.chat ? [run.chat] : []), valueOf);

  const messages = assumed.profiles * assumed.messagesAProfile;
  const active = assumed.profiles * assumed.shareActiveADay;
  const sent = active * assumed.messagesAnActiveDay;
  const asked = active * assumed.recallsAnActiveDay;
  const atPeak = (aDay: number) => (aDay * assumed.peakOverMean) / 86_400;
  const cores = (name: string, ofMessage: Cpu, ofRecall: Cpu) =>
    (atPeak(sent) * cpu(`${name}, CPU ms a message sent alone`, ofMessage) +
      atPeak(asked) * cpu(`${name}, CPU ms a recall`, ofRecall)) /
    (1000 * assumed.shareOfCoresUsedAtPeak);

  const aMessage = one('database, bytes a message', (it) => it.bytes.database);
  const aSmallProfile = measured(
    `database, bytes a profile of ${SMALL_MESSAGES} messages`,
    (run) => run.manyProfiles,
    (it) => it.bytes.database,
  );
  const database =
    assumed.profiles * aSmallProfile + (messages - assumed.profiles * SMALL_MESSAGES) * aMessage;
  const wal = sent * one('WAL, bytes a message', (it) => it.bytes.wal);
  const search = messages * one('Elasticsearch, bytes a message', (it) => it.bytes.search || NaN);
  const searchDisk = (search * assumed.searchCopies) / assumed.shareOfDiskUsed;
  const daily = (name: string, part: keyof ChatCosts['message']) =>
    (sent * chat(`${name} a message`, (it) => it.message[part]) +
      asked * chat(`${name} a recall`, (it) => it.recall[part])) /
    1e6;

  const needs: [string, number][] = [
    ['messages stored, millions', messages / 1e6],
    ['messages a second at the peak', atPeak(sent)],
    ['recalls a second at the peak', atPeak(asked)],
    ['PostgreSQL: data, TB', database / 1e12],
    ['PostgreSQL: disk for each copy, TB', database / assumed.shareOfDiskUsed / 1e12],
    ['PostgreSQL: growth a day, GB', (sent * aMessage) / 1e9],
    ['PostgreSQL: WAL a day, GB', wal / 1e9],
    [
      'PostgreSQL: cores',
      cores(
        'PostgreSQL',
        (it) => it.alone?.turn.databaseCpuMs,
        (it) => it.atRest?.databaseCpuMs,
      ),
    ],
    ['Elasticsearch: disk with replicas, TB', searchDisk / 1e12],
    ['Elasticsearch: primary shards', Math.ceil(search / 1e9 / assumed.shardGigabytes)],
    ['Elasticsearch: data nodes', Math.ceil(searchDisk / 1e9 / assumed.searchNodeGigabytes)],
    [
      'services, Kafka and Elasticsearch: cores',
      cores(
        'the rest',
        (it) => beside(it.alone?.turn),
        (it) => beside(it.atRest),
      ),
    ],
    [
      'embedding: cores',
      cores(
        'embedding',
        (it) => it.memory?.embedding.message,
        (it) => it.memory?.embedding.recall,
      ),
    ],
    ['with a language model: calls a day, millions', daily('chat calls', 'calls')],
    ['… prompt tokens a day, millions', daily('prompt tokens', 'promptTokens')],
    ['… reply tokens a day, millions', daily('reply tokens', 'replyTokens')],
  ];
  printTable([['assumed', ''], ...Object.entries(assumed).map(([name, it]) => [name, figure(it)])]);
  printTable([['measured', '', 'on'], ...inputs]);
  printTable([
    [`${figure(assumed.profiles)} profiles`, ''],
    ...needs.map(([name, value]) => [name, figure(value) || 'not measured']),
  ]);
}

type Cpu = (column: OneProfile) => number | undefined;

function beside(cost?: { cpuMs: number; databaseCpuMs: number }) {
  return cost && cost.cpuMs - cost.databaseCpuMs;
}
