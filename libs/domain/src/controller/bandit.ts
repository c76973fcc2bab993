import {
  type Action,
  type ControllerSettings,
  type DecisionPoint,
  Depth,
  type Feedback,
  type Outcome,
  type RewardedDecision,
  type Situation,
} from '#contracts';
import { inferDepths, WORTH } from './infer.js';
import { losesData } from './options.js';
import { priorEdge, priorGain, USUAL_DEPTH } from './priors.js';
import { PSEUDO_COUNT, statesOf, Tallies } from './tallies.js';

export type Tuning = Pick<ControllerSettings, 'tokenPrice' | 'exploration' | 'discount' | 'rate'>;

/** Where nothing is known of what an episode usually comes to. */
const EVEN: number = 0.5;

export interface Estimate {
  readonly action: Action;
  /** The reward to expect. */
  readonly value: number;
  /** The rewards that it rests on, without the prior's. */
  readonly count: number;
}

/**
 * A namespace's table: a fold of its feedback.
 *
 * Depths differ by far less than outcomes do. So where `used` shows what each depth would have come
 * to, the table keeps what it adds to the one before it, in the same episode. Any other reward is
 * known only of the action that was taken.
 */
export class Bandit {
  private readonly gains: Tallies;
  private readonly rewards: Tallies;
  /** Recalls that did not fail: those with a report of what was used, less those without. */
  private reportsOfUse = 0;

  constructor(private readonly tuning: Tuning) {
    this.gains = new Tallies(tuning.rate);
    this.rewards = new Tallies(tuning.rate);
  }

  learn({ outcome, decisions }: Pick<Feedback, 'outcome' | 'decisions'>): void {
    if (outcome !== null) for (const decision of decisions) this.credit(decision, outcome);
  }

  estimates(point: DecisionPoint, situation: Situation, options: readonly Action[]): Estimate[] {
    const states = statesOf(point, situation);
    const [coarse] = states;
    const estimate = (action: Action, prior: number): Estimate => {
      const inferred = this.gains.at(coarse, action).count;
      const value = this.rewards.mean(states, action, prior, PSEUDO_COUNT + inferred);
      return { action, value, count: inferred + this.rewards.at(coarse, action).count };
    };
    const ladder = point === 'recall' ? this.ladder(states) : new Map<Depth, number>();
    const expected = ladder.get(USUAL_DEPTH) ?? EVEN;
    const usual = estimate('usual', expected);
    // What usual recalls are seen to earn moves the depths too, or each would seem worth a try.
    const depths = [...ladder].map(([depth, value]) =>
      estimate(depth, depth === 'skip' ? value : value + usual.value - expected),
    );
    const known = [usual, ...depths];
    const best = Math.max(...known.map(({ value }) => value));
    return options.map(
      (action) =>
        known.find((each) => each.action === action) ??
        estimate(action, best + priorEdge(action, situation, this.price)),
    );
  }

  /** The highest upper confidence bound, or without `explores` the highest value. A tie goes to the first. */
  choose(
    point: DecisionPoint,
    situation: Situation,
    options: readonly Action[],
    explores: boolean,
  ): Action {
    // Where all fails, to serve nothing is cheapest, and nothing would be learnt again.
    const estimates = this.estimates(point, situation, options).filter(
      ({ action, value }) => action !== 'skip' || value >= EVEN,
    );
    const total = estimates.reduce((sum, { count }) => sum + count + PSEUDO_COUNT, 0);
    const weight = explores ? this.tuning.exploration : 0;
    const boundOf = ({ action, value, count }: Estimate): number =>
      value +
      (losesData(action) ? 0 : weight * Math.sqrt(Math.log(total + 1) / (count + PSEUDO_COUNT)));
    const bounds = estimates.map(boundOf);
    return estimates[bounds.indexOf(Math.max(...bounds))]?.action ?? 'usual';
  }

  private get price(): number {
    return this.tuning.tokenPrice / 1000;
  }

  private ladder(states: readonly string[]): Map<Depth, number> {
    const values = new Map<Depth, number>();
    let value = 0;
    let before: Depth = 'skip';
    for (const depth of Depth.options) {
      const prior = priorGain(depth, before, value, this.price);
      value += this.gains.mean(states, depth, prior, PSEUDO_COUNT);
      values.set(depth, value);
      before = depth;
    }
    return values;
  }

  private credit(decision: RewardedDecision, outcome: Outcome): void {
    const { point, situation, action, tokens, distance } = decision;
    const states = statesOf(point, situation);
    const weight = this.tuning.discount ** distance;
    const usedRanks = decision.reach > 0 ? this.usedRanksOf(decision, outcome) : null;
    if (usedRanks === null) {
      // A caller's own limit is no action of the controller's.
      if (decision.proposed)
        this.rewards.add(states, action, WORTH[outcome] - this.price * tokens, weight);
      return;
    }
    let before = 0;
    for (const inferred of inferDepths(decision, usedRanks, outcome)) {
      const reward = inferred.worth - this.price * inferred.tokens;
      this.gains.add(states, inferred.depth, reward - before, weight);
      before = reward;
    }
  }

  /** A failure counts the way that successes mostly do. Otherwise one table would get only failures. */
  private usedRanksOf({ usedRanks }: RewardedDecision, outcome: Outcome): number[] | null {
    if (outcome === 'failure')
      return this.reportsOfUse > 0 || (this.reportsOfUse === 0 && usedRanks) ? [] : null;
    this.reportsOfUse += usedRanks === null ? -1 : 1;
    return usedRanks;
  }
}
