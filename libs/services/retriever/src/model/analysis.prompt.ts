import { z } from 'zod';
import { boundedList, boundedText, type Prompt } from '#models';

export const ANALYSIS_PROMPT: string = 'analyse-1';

export const MAX_HINTS = { topicKeys: 3, terms: 8, people: 4 } as const;
export const MAX_HINT_LENGTH: number = 80;
export const MAX_HYPOTHESIS: number = 300;

const Reply = z.object({
  topicKeys: boundedList(boundedText(MAX_HINT_LENGTH), MAX_HINTS.topicKeys),
  terms: boundedList(boundedText(MAX_HINT_LENGTH), MAX_HINTS.terms),
  people: boundedList(boundedText(MAX_HINT_LENGTH), MAX_HINTS.people),
  hypothesis: boundedText(MAX_HYPOTHESIS),
});

export const analysisPrompt: Prompt<z.infer<typeof Reply>> = {
  name: 'analyse',
  version: ANALYSIS_PROMPT,
  interactive: true,
  reply: Reply,
  instructions: `You prepare a search of past conversations for the text in <query>. Do not answer it.

- topicKeys: the keys from <topics> under which the answer would be filed, best first. None if none fits.
- terms: other words that the answer may use: synonyms, and typical examples of a category that the \
query names. Leave out the query's own words.
- people: the people whom the query names, spelt as it spells them.
- hypothesis: one short sentence that someone might have said which would answer the query. \
Invent plausible details: it is used only to find similar sentences.`,
};
