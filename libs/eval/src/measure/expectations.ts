import type { Result } from '#contracts';
import type { Ask } from '../data/case.js';
import { citedBy } from './retrieval.js';
import { type Glimpse, glimpseOf, type Timed } from './rows.js';

export interface Check {
  /** What was expected, in words, which also name it in a baseline. */
  readonly expected: string;
  readonly isMet: boolean;
}

/** What one step of a scenario got. */
export interface AskRow {
  readonly profile: string;
  readonly key: string;
  readonly place: string;
  readonly query: string;
  readonly checks: readonly Check[];
  readonly degraded: readonly string[];
  /** All of them if a check failed, and else none. */
  readonly results: readonly Glimpse[];
}

export function askRowOf(profile: string, step: Ask & { place: string }, recall: Timed): AskRow {
  const { results, degraded = [] } = recall;
  const checks = checksOf(step, results);
  return {
    profile,
    key: step.key,
    place: step.place,
    query: step.asked.query,
    checks,
    degraded,
    results: checks.every(({ isMet }) => isMet) ? [] : results.map(glimpseOf),
  };
}

/** What must come is looked for in the first `k`, and what must not in all that came. */
export function checksOf(
  { k, expect }: Pick<Ask, 'k' | 'expect'>,
  results: readonly Result[],
): Check[] {
  const contents = (some: readonly Result[]): string[] => some.map(({ content }) => fold(content));
  const first = contents(results.slice(0, k));
  const current = contents(results.filter(({ outdated }) => !outdated));
  const quotes = results.flatMap(({ sources }) => sources.map(({ quote }) => fold(quote)));
  const anywhere = [...contents(results), ...quotes];
  const cited = citedBy(results).slice(0, k);
  const { nothingAbove: most } = expect;
  return [
    ...expect.texts.map((text) => check(`"${text}" among the first ${k}`, holds(first, text))),
    ...expect.messages.map((id) => check(`message ${id} among the first ${k}`, cited.includes(id))),
    ...expect.notCurrent.map((text) =>
      check(`"${text}" not served as current`, !holds(current, text)),
    ),
    ...expect.absent.map((text) => check(`"${text}" not served at all`, !holds(anywhere, text))),
    ...(most === undefined
      ? []
      : [
          check(
            `no score above ${most}`,
            results.every(({ score }) => score <= most),
          ),
        ]),
  ];
}

function check(expected: string, isMet: boolean): Check {
  return { expected, isMet };
}

function holds(folded: readonly string[], text: string): boolean {
  const wanted = fold(text).trim();
  return folded.some((each) => each.includes(wanted));
}

function fold(text: string): string {
  return text.normalize('NFKC').toLowerCase().replace(/[‘’]/g, "'").replace(/\s+/g, ' ');
}
