import type { Action, Depth, Situation } from '#contracts';
import { CUTS, TOKENS_A_RESULT } from './depths.js';

/** The instructions that go with one more call to a model. */
const TOKENS_A_CALL: number = 1000;

export const USUAL_DEPTH: Depth = 'depth-10';

/**
 * What a depth is thought to add to the one `before` it, which earns `value`. A first result serves
 * half of all recalls, and four times as many halve the misses. So failure makes depth worth a try.
 */
export function priorGain(depth: Depth, before: Depth, value: number, price: number): number {
  const [from, to] = [CUTS[before].results, CUTS[depth].results];
  if (to === 0) return 0;
  const misses = Math.min(1, Math.max(0, 1 - value - price * TOKENS_A_RESULT * from));
  const mended = from === 0 ? 0.5 : 1 - Math.sqrt(from / to);
  return misses * mended - price * TOKENS_A_RESULT * (to - from);
}

/** What an action that is no depth is thought to add to the best that there is without it. */
export function priorEdge(action: Action, { stuck }: Situation, price: number): number {
  if (action === 'usual') return 0;
  if (action === 'extract-now' && !stuck) return -price * TOKENS_A_CALL;
  // The rest are offered only where recalls have been failing, or a plan is at hand.
  return action === 'archive' ? 0.01 : 0.02;
}
