import { type Action, type Decision, Depth } from '#contracts';

export type Line = Decision['lines'][number];

export const TOKENS_A_RESULT: number = 40;

interface Cut {
  /** How far down the ranking it looks, in results and in tokens. */
  readonly results: number;
  readonly budget: number;
  /** The least score, as a share of the first result's, for a result of the usual size. */
  readonly floor: number;
}

/** Each is looser than the one before in every respect, so it keeps all that that one does. */
export const CUTS: Readonly<Record<Depth, Cut>> = {
  skip: { results: 0, floor: 1, budget: 0 },
  'depth-1': { results: 1, floor: 1, budget: 100 },
  'depth-2': { results: 2, floor: 0.15, budget: 200 },
  'depth-3': { results: 3, floor: 0.15, budget: 300 },
  'depth-5': { results: 5, floor: 0.15, budget: 500 },
  'depth-7': { results: 7, floor: 0.15, budget: 700 },
  'depth-10': { results: 10, floor: 0.15, budget: 1000 },
  'depth-15': { results: 15, floor: 0.15, budget: 1500 },
  'depth-20': { results: 20, floor: 0.08, budget: 2000 },
};

export function isDepth(action: Action): action is Depth {
  return action in CUTS;
}

export function depthsWithin(reach: number): Depth[] {
  return Depth.options.filter((depth) => CUTS[depth].results <= reach);
}

/** What a depth serves. A long result must score more, and only `skip` goes without the very first. */
export function keptBy<Kept extends Line>(depth: Depth, lines: readonly Kept[]): Kept[] {
  const { results, floor, budget } = CUTS[depth];
  const least = floor * (lines[0]?.score ?? 0);
  let passed = 0;
  return lines.slice(0, results).filter(({ score, tokens }, at) => {
    passed += tokens;
    return at === 0 || (passed <= budget && score >= least * Math.sqrt(tokens / TOKENS_A_RESULT));
  });
}

export function tokensOf(lines: readonly Line[]): number {
  return lines.reduce((sum, { tokens }) => sum + tokens, 0);
}
