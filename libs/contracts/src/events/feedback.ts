import { z } from 'zod';
import { DocumentId, SessionId } from '../ids.js';
import { defineEvent } from './define.js';

export const Outcome = z.enum(['success', 'partial', 'failure']);
export type Outcome = z.infer<typeof Outcome>;

/** What a caller reported of a recall. */
export const FeedbackGiven = defineEvent('feedback.given', {
  recallId: z.uuid(),
  /** The session that the recall named as its episode, if it has messages. */
  sessionId: SessionId.nullable(),
  used: z.array(DocumentId),
  outcome: Outcome.nullable(),
});
