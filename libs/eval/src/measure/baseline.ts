import { z } from 'zod';
import { bytesOf } from '../data/bytes.js';
import { documentsIn } from '../data/documents.js';
import { at, EvalError } from '../eval-error.js';
import type { AskRow } from './expectations.js';
import { isWithin, type Row } from './rows.js';
import { sum } from './statistics.js';

/** What a run recalled: of a question its evidence's ids, and of a step the expectations it met. */
export const Baseline = z.object({
  annalsBaseline: z.literal(1),
  k: z.number().int().min(1),
  known: z.array(z.object({ profile: z.string(), key: z.string(), recalled: z.array(z.string()) })),
});
export type Baseline = z.infer<typeof Baseline>;

export interface Outcome {
  readonly questions: readonly Row[];
  readonly asks: readonly AskRow[];
}

/** How many facts may be lost, or what share of those that were checked. */
export type Tolerance = { readonly facts: number } | { readonly share: number };

export interface Fact {
  readonly name: string;
  readonly isRecalled: boolean;
  readonly rank?: number | null;
  readonly text?: string | null;
}

export interface Regression {
  readonly passed: boolean;
  readonly k: number;
  /** The baseline's facts that this run asked for. */
  readonly checked: number;
  /** Those that it did not: a sample left them out, or the data no longer has them. */
  readonly unchecked: number;
  readonly lost: number;
  readonly allowed: number;
  readonly gained: number;
  readonly losses: readonly { profile: string; query: string; lost: readonly Fact[] }[];
}

export function baselineOf(outcome: Outcome, k: number): Baseline {
  const known = factsOf(outcome, k).map(({ profile, key, facts }) => {
    const recalled = facts.filter(({ isRecalled }) => isRecalled).map(({ name }) => name);
    return { profile, key, recalled };
  });
  return { annalsBaseline: 1, k, known };
}

/** A gain makes up for no loss: a fact that was known must stay known. */
export function checkBaseline(
  { k, known }: Baseline,
  outcome: Outcome,
  tolerance: Tolerance = { facts: 0 },
): Regression {
  const before = new Map(known.map((each) => [nameOf(each), new Set(each.recalled)]));
  const asked = factsOf(outcome, k).flatMap(({ profile, key, query, facts }) => {
    const recalled = before.get(nameOf({ profile, key }));
    if (!recalled) return [];
    const owed = facts.filter(({ name }) => recalled.has(name));
    const gained = facts.filter(({ name, isRecalled }) => isRecalled && !recalled.has(name));
    return [{ profile, query, owed, gained, lost: owed.filter(({ isRecalled }) => !isRecalled) }];
  });
  const count = (which: 'owed' | 'gained' | 'lost'): number =>
    sum(asked.map((each) => each[which].length));
  const checked = count('owed');
  // 0.29 * 100 falls just short of 29.
  const allowed =
    'facts' in tolerance ? tolerance.facts : Math.floor(tolerance.share * checked + 1e-9);
  return {
    // A check of nothing cannot fail, so it does not pass.
    passed: checked > 0 && count('lost') <= allowed,
    k,
    checked,
    allowed,
    lost: count('lost'),
    gained: count('gained'),
    unchecked: sum(known.map(({ recalled }) => recalled.length)) - checked,
    losses: asked
      .filter(({ lost }) => lost.length > 0)
      .map(({ profile, query, lost }) => ({ profile, query, lost })),
  };
}

export function readBaseline(path: string): Promise<Baseline> {
  const read = async (): Promise<Baseline> => {
    for await (const { value } of documentsIn(await bytesOf(path))) {
      const { data } = Baseline.safeParse(value);
      if (data) return data;
      break;
    }
    throw new EvalError('it is not a baseline. Make one with --save-baseline.');
  };
  return at(path, read());
}

function nameOf({ profile, key }: { profile: string; key: string }): string {
  return JSON.stringify([profile, key]);
}

function factsOf(
  { questions, asks }: Outcome,
  k: number,
): { profile: string; key: string; query: string; facts: Fact[] }[] {
  return [
    ...questions.map(({ profile, key, query, evidence }) => {
      const facts = evidence.map(({ id, rank, text }) => {
        return { name: id, isRecalled: isWithin(k, { rank }), rank, text };
      });
      return { profile, key, query, facts };
    }),
    ...asks.map(({ profile, key, query, checks }) => {
      const facts = checks.map(({ expected, isMet }) => ({ name: expected, isRecalled: isMet }));
      return { profile, key, query, facts };
    }),
  ].filter(({ facts }) => facts.length > 0);
}
