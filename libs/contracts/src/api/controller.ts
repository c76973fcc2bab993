import { z } from 'zod';
import { Outcome } from '../events/feedback.js';
import { Fraction } from './fields.js';

export const ControllerMode = z.enum(['off', 'shadow', 'canary', 'on']);
export type ControllerMode = z.infer<typeof ControllerMode>;

export const ControllerSettings = z.strictObject({
  mode: ControllerMode.default('shadow'),
  canaryShare: Fraction.default(0.1).describe('The share of sessions on which a canary acts.'),
  tokenPrice: z
    .number()
    .min(0)
    .max(100)
    .default(0.15)
    .describe('What 1,000 tokens take from a reward. A success is 1.'),
  exploration: z.number().min(0).max(10).default(0.05).describe('The weight of the unknown.'),
  discount: Fraction.default(0.9).describe('What an outcome counts for one step further back.'),
  rate: Fraction.default(0).describe('The least that a reward moves a value. 0 keeps plain means.'),
  history: z
    .int()
    .min(1)
    .max(50_000)
    .default(5000)
    .describe('How many of the latest reports it learns from.'),
  mayArchive: z.boolean().default(false).describe('Whether it may ask for archiving.'),
});
export type ControllerSettings = z.infer<typeof ControllerSettings>;

const idOf = (what: string): z.ZodUUID => z.uuid(`must be the id of ${what}`).toLowerCase();

export const FeedbackRequest = z
  .strictObject({
    recallId: idOf('a recall'),
    used: z
      .array(idOf('a result'))
      .optional()
      .describe('The results that helped. An empty list says that none did.'),
    outcome: Outcome.optional().describe("How the session's work ended, up to this recall."),
  })
  .describe('Sent again, it changes nothing.');
export type FeedbackRequest = z.infer<typeof FeedbackRequest>;

export const FeedbackReceipt = z
  .object({
    recallId: z.uuid(),
    recorded: z
      .boolean()
      .describe('False if it said nothing new, or the profile does not exist yet.'),
  })
  .meta({ id: 'FeedbackReceipt' });
export type FeedbackReceipt = z.infer<typeof FeedbackReceipt>;

export * from './controller-report.js';
