import { type Action, type Decision, MAX_DEPTH, type Situation } from '#contracts';
import type { Bandit } from './bandit.js';
import { CUTS, isDepth, keptBy, type Line, tokensOf } from './depths.js';
import { type Latitude, recallOptions } from './options.js';
import { type Found, planIn, USUAL_LIMIT } from './situation.js';

/** How many other results go with a plan. */
const BESIDE_A_PLAN: number = 4;

export interface Sized extends Found {
  readonly tokens: number;
}

export interface Proposal<Result> {
  readonly action: Action;
  /** For a retry, the usual results: the others are not known until it has been made. */
  readonly results: Result[];
}

export function linesOf(results: readonly Sized[]): Line[] {
  return results
    .slice(0, MAX_DEPTH)
    .map(({ score, tokens }) => ({ score: Math.round(score * 1000), tokens }));
}

/** Only a controller that acts can learn from a try, so only that one explores. */
export function propose<Result extends Sized>(
  bandit: Bandit,
  situation: Situation,
  found: readonly Result[],
  { acts, ...latitude }: Latitude & { readonly acts: boolean },
): Proposal<Result> {
  const action = bandit.choose('recall', situation, recallOptions(situation, latitude), acts);
  if (isDepth(action)) {
    // By the rounded scores, which are all that learning will see.
    const lines = linesOf(found);
    const kept = new Set<Line | undefined>(keptBy(action, lines));
    return { action, results: found.filter((_, at) => kept.has(lines[at])) };
  }
  const plan = action === 'plan' ? planIn(found) : undefined;
  if (!plan) return { action, results: found.slice(0, USUAL_LIMIT) };
  const others = found.filter((result) => result !== plan).slice(0, BESIDE_A_PLAN);
  return { action, results: [plan, ...others] };
}

/** After a failure, what the session has not been given comes first. */
export function unseenFirst<Result extends { readonly id: string }>(
  found: readonly Result[],
  seen: ReadonlySet<string>,
): Result[] {
  const order = found.toSorted((a, b) => Number(seen.has(a.id)) - Number(seen.has(b.id)));
  return order.slice(0, USUAL_LIMIT);
}

export interface Served {
  readonly situation: Situation;
  readonly found: readonly Sized[];
  readonly results: readonly Sized[];
  /** Null where the caller has stated how much to serve. */
  readonly proposal: Proposal<Sized> | null;
  readonly acted: boolean;
  /** How far down the ranking a recall that was left alone went. 0 if it is no plain run of it. */
  readonly limit: number;
  readonly latencyMs: number;
}

export function recallDecision(served: Served): Decision {
  const { situation, found, results, proposal, acted, limit, latencyMs } = served;
  const action = acted && proposal ? proposal.action : 'usual';
  // Under the usual limit, too few scores were seen to tell the situation.
  const usualReach = limit < USUAL_LIMIT ? 0 : Math.min(limit, MAX_DEPTH);
  const reach = action === 'usual' ? usualReach : isDepth(action) ? CUTS[action].results : 0;
  const size = (of: readonly Sized[]): { k: number; tokens: number } => ({
    k: of.length,
    tokens: tokensOf(of),
  });
  return {
    point: 'recall',
    situation,
    action,
    ...size(results),
    latencyMs,
    acted,
    reach,
    proposed: proposal && { action: proposal.action, ...size(acted ? results : proposal.results) },
    lines: linesOf(found.slice(0, reach)),
  };
}

/** One that serves no results. */
export function sideDecision(
  point: 'upkeep' | 'write',
  situation: Situation,
  choice: Action,
  acted: boolean,
): Decision {
  const nothing = { k: 0, tokens: 0 };
  return {
    point,
    situation,
    action: acted ? choice : 'usual',
    ...nothing,
    latencyMs: 0,
    acted,
    ...{ proposed: { action: choice, ...nothing }, reach: 0, lines: [] },
  };
}
