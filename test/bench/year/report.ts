import { groupBy } from '#domain';
import { mean } from '#eval';
import { figure, printTable } from '../scale/table.js';
import { ROUTINES } from './days.js';
import type { Week, Year } from './live.js';
import type { Scored } from './score.js';

export type Arms = readonly (readonly [name: string, year: Year])[];

const examsOf = ({ weeks }: Year) => weeks.flatMap(({ exam }) => exam ?? []);

function share(all: readonly Scored[], holds: (one: Scored) => boolean) {
  const count = all.filter(holds).length;
  return `${((100 * count) / Math.max(1, all.length)).toFixed(1)}% (${count} of ${all.length})`;
}

const isStale = ({ stale }: Scored) => stale.length > 0;

export function printReport(arms: Arms, budget: number) {
  const row = (name: string, cellOf: (year: Year) => string | number) => [
    name,
    ...arms.map(([, year]) => String(cellOf(year))),
  ];
  const changed = (year: Year) => examsOf(year).filter(({ hasChanged }) => hasChanged);
  printTable([
    ['consolidation', ...arms.map(([name]) => name)],
    ...[13, 26, 39, 52].map((week) =>
      row(`active memories, week ${week}`, ({ weeks }) => weeks[week - 1]!.active),
    ),
    row(
      `weeks that ended over the budget of ${budget}`,
      ({ weeks }) => weeks.filter(({ active }) => active > budget).length,
    ),
    row('current facts recalled', (year) => share(examsOf(year), (one) => one.isRecalled)),
    row('recalls that serve a superseded value as current', (year) =>
      share(examsOf(year), isStale),
    ),
    row('the same, of facts that have changed', (year) => share(changed(year), isStale)),
    row('recalls that put it above the current value', (year) =>
      share(examsOf(year), (one) => one.isMisled),
    ),
    row(`routines that became a fact, of ${ROUTINES.length}`, (year) => year.routinesFound),
    row('derived facts in all', ({ derived }) => derived.length),
  ]);
  for (const [, { weeks }] of arms) if (weeks[0]?.run) printCosts(weeks);
}

function printCosts(weeks: readonly Week[]) {
  const quarters = [...groupBy(weeks, ({ week }) => Math.ceil(week / 13)).values()];
  const row = (name: string, valueOf: (week: Week) => number) => [
    name,
    ...quarters.map((quarter) => figure(mean(quarter.map(valueOf)) ?? undefined)),
  ];
  printTable([
    ['a run, on average', ...quarters.map((_, i) => `quarter ${i + 1}`)],
    row('memories stored', ({ stored }) => stored),
    row('memories changed', ({ changed }) => changed),
    row("ms of the server's CPU", ({ run }) => run!.cpuMs),
    ...Object.keys(weeks[0]!.run!.counts).map((name) => row(name, ({ run }) => run!.counts[name]!)),
  ]);
}

/** What went wrong at the year's end. */
export function printMisses(arms: Arms) {
  for (const [name, { weeks, derived }] of arms) {
    for (const { fact, isRecalled, stale } of weeks.at(-1)!.exam ?? []) {
      if (!isRecalled) console.log(`${name}: not recalled: ${fact.question}`);
      if (stale.length > 0) console.log(`${name}: stale: ${fact.question} ${stale.join(' | ')}`);
    }
    for (const content of derived) console.log(`${name}: derived: ${content}`);
  }
}
