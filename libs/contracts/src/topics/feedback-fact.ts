import { FeedbackGiven } from '../events/feedback.js';

export const FeedbackFact = FeedbackGiven.describe('A caller reported how a recall was used.');
