import { DAY_MS } from '#domain';
import { call, type ProfileApi } from '../../support/api.js';
import type { Installation } from '../scale/installation.js';
import { ROUTINES } from './days.js';
import { DAYS, type Life, START } from './life.js';
import { score, type Scored } from './score.js';

const WEEKS_BETWEEN_EXAMS = 13;

export interface Week {
  readonly week: number;
  /** Memories made so far, whatever has become of them. */
  readonly stored: number;
  /** Made, reinforced or superseded in this week. */
  readonly changed: number;
  readonly active: number;
  readonly run?: { cpuMs: number; counts: Record<string, number> };
  readonly exam?: readonly Scored[];
}

export interface Year {
  readonly weeks: readonly Week[];
  readonly derived: readonly string[];
  readonly routinesFound: number;
}

/** Runs go by the dates that they are given, and nothing is spared for having just been stored. */
export async function setLifecycle(url: string, budget: number | null) {
  const lifecycle = { automatic: false, graceDays: 0, budget };
  const { status, body } = await call('PATCH', `${url}/v1/namespaces/default/settings`, {
    lifecycle,
  });
  if (status >= 300) throw new Error(`settings: ${JSON.stringify(body)}`);
}

export async function consolidate(profile: ProfileApi, referenceDate: string) {
  let run = await profile.ok('POST', 'consolidate', { wait: true, referenceDate });
  while (run.status === 'pending') {
    await new Promise((resolve) => setTimeout(resolve, 200));
    run = await profile.ok('GET', `consolidations/${run.id}`);
  }
  if (run.status !== 'done') throw new Error(`consolidate: ${JSON.stringify(run)}`);
  return Object.fromEntries(
    Object.entries(run).flatMap(([name, value]) =>
      typeof value === 'number' ? [[name, value] as const] : [],
    ),
  );
}

/** A session a day, a consolidation a week if it is on, and every question once a quarter. */
export async function live(
  installation: Installation,
  life: Life,
  consolidates: boolean,
  onWeek: (week: Week) => void,
): Promise<Year> {
  const profile = installation.server.profile('year');
  const weeks: Week[] = [];
  let stored = 0;
  for (let week = 1; week * 7 <= DAYS; week++) {
    const { created, changed } = await ingestWeek(profile, life, week);
    stored += created;
    const referenceDate = new Date(START + week * 7 * DAY_MS).toISOString();
    const before = installation.cpuMs();
    const counts = consolidates ? await consolidate(profile, referenceDate) : undefined;
    const run = counts && { counts, cpuMs: installation.cpuMs() - before };
    const { active } = (await profile.ok('GET', '')).counts;
    const isExamined = week % WEEKS_BETWEEN_EXAMS === 0;
    const exam = isExamined ? await examine(profile, life, week * 7 - 1, referenceDate) : undefined;
    weeks.push({ week, stored, changed, active, ...(run && { run }), ...(exam && { exam }) });
    onWeek(weeks.at(-1)!);
  }
  const derived = (await profile.memories('type=fact'))
    .filter(({ origin }) => origin === 'derived')
    .map(({ content }) => content);
  const found = ROUTINES.filter(({ shows }) => derived.some((content) => shows.test(content)));
  return { weeks, derived, routinesFound: found.length };
}

async function ingestWeek(profile: ProfileApi, { days }: Life, week: number) {
  const accepted = [];
  for (let day = (week - 1) * 7; day < week * 7; day++) {
    const messages = days[day]!;
    if (messages.length > 0)
      accepted.push(await profile.ingest([...messages], { sessionId: `day-${day}`, wait: false }));
  }
  const total = { created: 0, changed: 0 };
  for (const ingestion of accepted) {
    const { memories, errors } = await profile.ended(ingestion);
    if (errors.length > 0) throw new Error(`ingest: ${JSON.stringify(errors)}`);
    total.created += memories.created;
    total.changed += memories.created + memories.reinforced + memories.superseded;
  }
  return total;
}

async function examine(profile: ProfileApi, { facts }: Life, day: number, referenceDate: string) {
  const scored: Scored[] = [];
  for (const fact of facts.filter(({ sayings }) => sayings[0]!.day <= day)) {
    const { results } = await profile.recall(fact.question, { referenceDate });
    scored.push(score(fact, day, results)!);
  }
  return scored;
}
