import { z } from 'zod';
import { Outcome } from '../events/feedback.js';

export const ControllerSettings = z.strictObject({
  mode: z.enum(['off', 'shadow', 'canary', 'on']).default('shadow'),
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
      .describe('False if it said nothing new, or the profile had nothing to recall from.'),
  })
  .meta({ id: 'FeedbackReceipt' });
export type FeedbackReceipt = z.infer<typeof FeedbackReceipt>;
