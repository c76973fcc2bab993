import { z } from 'zod';
import { defineEvent } from '../events/define.js';
import {
  EndedEpisode,
  FeedbackGiven,
  MAX_EPISODE_STEPS,
  RewardedDecision,
} from '../events/feedback.js';

const { recallId, sessionId, used, outcome, served } = FeedbackGiven.shape.data.shape;

/** `used` is no longer than the recall's own `results`. */
export const FeedbackFact = defineEvent('feedback.given', {
  recallId,
  sessionId,
  used: used.describe('Those that no earlier feedback on the recall named.'),
  outcome,
  served: served.describe('How many results the recall had.'),
  ended: z.nullable(EndedEpisode).describe('The episode that the outcome ended.'),
  decisions: z
    .array(RewardedDecision.omit({ lines: true, reach: true, usedRanks: true }))
    .max(2 * MAX_EPISODE_STEPS)
    .describe("The controller's decisions in that episode."),
}).describe('A caller reported how a recall was used.');
