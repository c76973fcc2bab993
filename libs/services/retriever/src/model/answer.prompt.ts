import { z } from 'zod';
import { boundedList, boundedText, type Prompt } from '#models';

export const ANSWER_PROMPT: string = 'answer-2';

export const MAX_ANSWER: number = 1_500;

const Reply = z.object({
  cited: boundedList(z.number().int(), 20),
  known: z.boolean(),
  answer: boundedText(MAX_ANSWER),
});

export const answerPrompt: Prompt<z.infer<typeof Reply>> = {
  name: 'answer',
  version: ANSWER_PROMPT,
  interactive: true,
  reply: Reply,
  instructions: `Answer the question in <query> from the numbered memories in <evidence>, and from \
nothing else.

- cited: the numbers of the memories that your answer rests on.
- known: false if the memories do not hold the answer. Do not guess.
- answer: a direct answer in a few sentences at most, in the language of the question.

A memory marked "outdated" was true once and has been replaced: use it only for questions about the \
past. Where two memories disagree, the later one holds. <now> is the time of the question. <dates> \
holds date arithmetic that has been done for you: use it, and do none yourself. A "profile", where one is \
given, says whose memory it is.`,
};
