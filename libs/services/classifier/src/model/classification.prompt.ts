import { z } from 'zod';
import { MemoryType } from '#contracts';
import { boundedList, boundedText, forgivingList, type Prompt } from '#models';

export const CLASSIFICATION_PROMPT: string = 'classify-1';

export const MAX_TERM: number = 60;
export const MAX_VALUE: number = 120;
export const MAX_QUESTION: number = 160;
export const MAX_TERMS: number = 8;
export const QUESTIONS = { least: 3, most: 5 } as const;

const Terms = boundedList(boundedText(MAX_TERM), MAX_TERMS).catch([]);

const Filing = z.object({
  statement: z.number().int(),
  type: MemoryType,
  topicKey: boundedText(MAX_TERM).refine((key) => /[\p{L}\p{N}]/u.test(key)),
  value: boundedText(MAX_VALUE).nullable(),
  singleValued: z.boolean(),
  stance: z.enum(['affirms', 'denies']),
  relation: z.enum(['new', 'repeats', 'replaces', 'ends', 'corrects']),
  memory: z.number().int().nullable().default(null),
  formerValue: boundedText(MAX_VALUE).nullable().catch(null),
  entities: Terms,
  keywords: Terms,
  questions: boundedList(boundedText(MAX_QUESTION), QUESTIONS.most).catch([]),
  importance: z.number().int().catch(3),
});
export type Filing = z.infer<typeof Filing>;

const INSTRUCTIONS: string = `You file statements in a long-term memory. <memories> holds numbered \
memories that are already filed, and <topics> the keys in use. Give one filing for each of <statements>:

- statement: its number.
- type: "fact" (holds for a time), "event" (happened at a time), "instruction" (how a human wants \
the assistant to behave) or "task" (still to be done). A change or an ending has the type of what it changes.
- topicKey: the attribute of the subject that it gives, in lower case, as "attribute" or \
"thing.attribute", with neither the subject nor the value in it. Reuse a key from <topics>, or from \
an earlier statement, whenever the attribute is the same, and only then.
- value: the attribute's value, as briefly as possible. For a denial, the value denied, or null if \
it denies having any.
- singleValued: true only if the subject cannot have two values of this attribute at once. In doubt, false.
- stance: "denies" if it says that the value does not hold, or holds no more. Else "affirms".
- relation and memory: "repeats" a memory that says the same, "replaces" one whose value it changes, \
"ends" one that it says is over, "corrects" one that it calls a mistake; each with that memory's \
number. Else "new" and null. If both can be true at once, it is "new".
- formerValue: a value that the statement itself says was given up, or null.
- entities: the names in it. keywords: words to find it by.
- questions: ${QUESTIONS.least} to ${QUESTIONS.most} different questions that it answers.
- importance: from 1 (trivia) to 5 (essential in later conversations).`;

export function classificationPrompt(statements: number): Prompt<{ filings: Filing[] }> {
  return {
    name: 'classify',
    version: CLASSIFICATION_PROMPT,
    instructions: INSTRUCTIONS,
    reply: z.object({ filings: forgivingList(Filing, statements) }),
  };
}
