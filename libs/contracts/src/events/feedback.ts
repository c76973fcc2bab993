import { z } from 'zod';
import { DocumentId, SessionId } from '../ids.js';
import { Decision } from './decision.js';
import { defineEvent } from './define.js';

export * from './decision.js';

export const Outcome = z.enum(['success', 'partial', 'failure']);
export type Outcome = z.infer<typeof Outcome>;

const Count = z.int32().min(0);

/** An outcome reaches this far back in its session. */
export const MAX_EPISODE_STEPS: number = 50;

/** The recalls of a session up to an outcome, without those that an earlier outcome was for. */
export const EndedEpisode = z.object({
  steps: z.array(z.uuid()).max(MAX_EPISODE_STEPS),
  tokens: Count.describe('In the results of its recalls.'),
  followsFailure: z.boolean().describe("The session's episode before this one failed."),
});
export type EndedEpisode = z.infer<typeof EndedEpisode>;

/** A decision that an outcome rewards. */
export const RewardedDecision = Decision.extend({
  /** How many steps came after it in its episode. */
  distance: Count,
  usedRanks: z.array(Count).nullable(),
});
export type RewardedDecision = z.infer<typeof RewardedDecision>;

/** What a caller reported of a recall, as far as it is news. */
export const FeedbackGiven = defineEvent('feedback.given', {
  recallId: z.uuid(),
  /** The session that the recall named as its episode, if it has messages. */
  sessionId: SessionId.nullable(),
  /** The profile's own results that no earlier feedback on this recall named. */
  used: z.array(DocumentId),
  outcome: Outcome.nullable(),
  /** A keyed hash of the session's name, or the recall's id if it named none. */
  episodeId: z.guid(),
  /** How many results there were. Null if the recall's record is gone. */
  served: Count.nullable(),
  /** The places, from 1, of all that are known to have been used. Null until that is reported. */
  usedRanks: z.array(Count).nullable(),
  /** What this report adds to the results whose use is known, and to those that were used. */
  counted: z.object({ retrieved: Count, used: Count }),
  /** Null without an outcome, or if an outcome of a later recall has covered this one. */
  ended: EndedEpisode.nullable(),
  /** Those of the episode that ended. The controller's table is a fold of these. */
  decisions: z
    .array(RewardedDecision)
    .max(2 * MAX_EPISODE_STEPS)
    .default([]),
});
export type Feedback = z.infer<typeof FeedbackGiven>['data'];
