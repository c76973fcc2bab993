import type { Action, Outcome, RewardedDecision, Verdicts } from '#contracts';
import { CUTS, isDepth, keptBy } from './depths.js';
import { USUAL_LIMIT } from './situation.js';

/** Whether it needs results that a usual recall never fetches. */
export function looksFurther(action: Action): boolean {
  return action === 'retry' || (isDepth(action) && CUTS[action].results > USUAL_LIMIT);
}

/** What a choice that was not carried out would have done to the results that were used. */
export function verdictOn(
  { proposed, usedRanks, lines }: RewardedDecision,
  outcome: Outcome,
): keyof Verdicts {
  if (!proposed || !isDepth(proposed.action) || usedRanks === null) return 'unknown';
  const kept = keptBy(proposed.action, lines);
  if (!usedRanks.every((rank) => kept.some((line) => line === lines[rank - 1]))) return 'worse';
  // More results may have saved an episode that did not succeed.
  return outcome !== 'success' && looksFurther(proposed.action) ? 'unknown' : 'same';
}
