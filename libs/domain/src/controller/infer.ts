import type { Depth, Outcome, RewardedDecision } from '#contracts';
import { depthsWithin, isDepth, keptBy, type Line, tokensOf } from './depths.js';

export const WORTH: Readonly<Record<Outcome, number>> = { success: 1, partial: 0.5, failure: 0 };

export interface Inferred {
  readonly depth: Depth;
  readonly worth: number;
  readonly tokens: number;
}

/** With all that was used it ends the same. With some it is at best partial, and with none it fails. */
function worthWith(
  kept: readonly Line[],
  used: readonly (Line | undefined)[],
  outcome: Outcome,
): number {
  const left = used.filter((line) => line && kept.includes(line)).length;
  if (left === used.length) return WORTH[outcome];
  return left === 0 ? WORTH.failure : Math.min(WORTH[outcome], WORTH.partial);
}

/**
 * What each depth within a recall's reach would have come to, shallowest first. Nothing is inferred
 * of a deeper one: nobody saw its results.
 */
export function inferDepths(
  { action, reach, lines }: Pick<RewardedDecision, 'action' | 'reach' | 'lines'>,
  usedRanks: readonly number[],
  outcome: Outcome,
): Inferred[] {
  const served = isDepth(action) ? keptBy(action, lines) : lines;
  const used = usedRanks.map((rank) => served[rank - 1]);
  return depthsWithin(reach).map((depth) => {
    const kept = keptBy(depth, lines);
    return {
      depth,
      worth: worthWith(kept, used, outcome),
      tokens: tokensOf(kept),
    };
  });
}
