import type { Action, Depth, Situation } from '#contracts';
import { CUTS, TOKENS_A_RESULT } from './depths.js';

/** The instructions that go with one more call to a model. */
const TOKENS_A_CALL: number = 1000;

export const USUAL_DEPTH: Depth = 'depth-10';

/** A first result serves half of all recalls, and four times as many halve the misses. */
export function priorOfDepth(depth: Depth, price: number): number {
  const { results } = CUTS[depth];
  return results === 0 ? 0 : 1 - 0.5 / Math.sqrt(results) - price * TOKENS_A_RESULT * results;
}

/** What an action that is no depth is thought to add to the best that there is without it. */
export function priorEdge(action: Action, { stuck }: Situation, price: number): number {
  if (action === 'usual') return 0;
  if (action === 'extract-now' && !stuck) return -price * TOKENS_A_CALL;
  // The rest are offered only where recalls have been failing, or a plan is at hand.
  return action === 'archive' ? 0.01 : 0.02;
}
