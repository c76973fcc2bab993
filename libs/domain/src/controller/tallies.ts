import type { DecisionPoint, Situation } from '#contracts';

/** How many rewards a prior is worth. */
export const PSEUDO_COUNT: number = 20;
/** And the mean of a coarser state, which has far more behind it than a guess. */
const BORROWED_COUNT: number = 200;

export interface Tally {
  count: number;
  sum: number;
}

const NONE: Tally = { count: 0, sum: 0 };

/** From the few features that matter most, to all. Most whole states are seldom met. */
export function statesOf(point: DecisionPoint, situation: Situation): [string, ...string[]] {
  const { fall, stuck, plan, kind, match, phase, size, hits } = situation;
  const coarse = [point, fall, stuck, plan].join();
  const middle = [coarse, kind, match].join();
  return [coarse, middle, [middle, phase, size, hits].join()];
}

/** Weighted means by state and action. */
export class Tallies {
  private readonly cells = new Map<string, Map<string, Tally>>();

  /** Past `1 / rate` rewards, each new one moves a mean by `rate` of its error. */
  constructor(private readonly rate: number) {}

  add(states: readonly string[], action: string, value: number, weight: number): void {
    for (const state of states) {
      const row = this.cells.get(state) ?? new Map<string, Tally>();
      const { count, sum } = row.get(action) ?? NONE;
      const kept = Math.min(1, count > 0 ? (1 / this.rate - weight) / count : 1);
      row.set(action, { count: kept * count + weight, sum: kept * sum + weight * value });
      this.cells.set(state, row);
    }
  }

  at(state: string, action: string): Tally {
    return this.cells.get(state)?.get(action) ?? NONE;
  }

  /** Each state's mean is the prior of the next, and `prior` is that of the first. */
  mean(states: readonly string[], action: string, prior: number, priorCount: number): number {
    return states.reduce((mean, state, at) => {
      const { count, sum } = this.at(state, action);
      const weight = at === 0 ? priorCount : Math.max(priorCount, BORROWED_COUNT);
      return (sum + weight * mean) / (count + weight);
    }, prior);
  }
}
