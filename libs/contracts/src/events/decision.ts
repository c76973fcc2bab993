import { z } from 'zod';

const Count = z.int32().min(0);

/** The controller never looks further down a ranking. */
export const MAX_DEPTH: number = 20;

/** Each keeps all that the one before it does. */
export const Depth = z.enum([
  'skip',
  'depth-1',
  'depth-2',
  'depth-3',
  'depth-5',
  'depth-7',
  'depth-10',
  'depth-15',
  'depth-20',
]);
export type Depth = z.infer<typeof Depth>;

/** `usual` is what happens without the controller. */
export const Action = z.enum([
  'usual',
  ...Depth.options,
  'plan',
  'retry',
  'consolidate',
  'archive',
  'extract-now',
]);
export type Action = z.infer<typeof Action>;

export const DecisionPoint = z.enum(['recall', 'upkeep', 'write']);
export type DecisionPoint = z.infer<typeof DecisionPoint>;

/** What the controller knows when it decides. */
export const Situation = z.object({
  kind: z.enum(['list', 'time', 'other']).describe('What the query asks for.'),
  match: z.enum(['weak', 'strong']).describe("The first result's score."),
  fall: z.enum(['cliff', 'steep', 'gentle', 'flat']).describe('How fast the scores fall.'),
  plan: z.boolean().describe('A learned procedure is among the results.'),
  phase: z.enum(['opening', 'early', 'late']).describe('How many recalls the session has had.'),
  stuck: z.boolean().describe("The session's last outcome was a failure."),
  size: z.enum(['small', 'large']).describe('How many memories the profile has.'),
  hits: z.enum(['unknown', 'low', 'high']).describe('How many of its recent recalls were of use.'),
});
export type Situation = z.infer<typeof Situation>;

export const Decision = z.object({
  point: DecisionPoint,
  situation: Situation,
  action: Action.describe('What was done.'),
  k: Count.describe('The results served, or the messages read.'),
  tokens: Count,
  latencyMs: Count,
  proposed: z
    .object({ action: Action, k: Count, tokens: Count })
    .nullable()
    .describe("The controller's choice. Null where the caller stated a limit or a budget."),
  acted: z.boolean().describe('The choice was carried out.'),
  reach: Count.describe('The results hold all that any depth up to this one would have served.'),
  /** Of the ranking within that reach, each score in thousandths, and its tokens. */
  lines: z.array(z.object({ score: Count, tokens: Count })).max(MAX_DEPTH),
});
export type Decision = z.infer<typeof Decision>;
