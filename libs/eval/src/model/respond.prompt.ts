import { z } from 'zod';
import { boundedText, type Prompt } from '#models';

export const MAX_ANSWER: number = 1_000;

const Reply = z.object({ known: z.boolean(), answer: boundedText(MAX_ANSWER) });

/** One prompt with memories and without, so that they are all that differs. */
export const respondPrompt: Prompt<z.infer<typeof Reply>> = {
  name: 'answer-question',
  version: 'answer-question-1',
  reply: Reply,
  instructions: `Answer the question in <query>. <memories> holds what you recall of past \
conversations, best match first, and may be empty. You may add common knowledge.

- known: false if neither gives the answer, or if the question takes for granted something that the \
memories do not bear out. Do not guess about people's lives.
- answer: a direct answer in a few sentences at most, in the language of the question.

Each memory says when it was said and by whom. Work out a relative date in it from that time. One \
marked "outdated" was true once and has been replaced. <now> is the time of the question.`,
};
