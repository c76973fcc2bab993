import { z } from 'zod';
import { boundedText, forgivingList, type Prompt } from '#models';

export const VERIFICATION_PROMPT: string = 'verify-1';

export const MAX_REASON: number = 200;
export const MAX_CORRECTION: number = 500;
export const MAX_SUBJECT: number = 80;

const Finding = z.enum(['ok', 'wrong']);

const Judgement = z.object({
  case: z.number().int(),
  entity: Finding,
  object: Finding,
  location: Finding,
  time: Finding,
  organisation: Finding,
  completeness: Finding,
  relation: Finding,
  inference: Finding,
  reason: boundedText(MAX_REASON).catch(''),
  correctedContent: boundedText(MAX_CORRECTION).nullable().catch(null),
  correctedSubject: boundedText(MAX_SUBJECT).nullable().catch(null),
  correctedDate: boundedText(10).nullable().catch(null),
});
export type Judgement = z.infer<typeof Judgement>;

const INSTRUCTIONS: string = `You check statements before they are stored as memories. Judge each \
case only against its own "sources". "before" holds earlier lines, which may explain a source but \
prove nothing. In a source, "I" is its speaker, and a date in square brackets has been worked out for you.

Give one verdict a case, with "ok" or "wrong" for each check. A check that does not apply is "ok".
- entity: it is about the right person, and does not give one person's words or traits to another.
- object: the things, names, numbers and amounts are those of the source.
- location: each place is the source's, in the same role.
- time: dates, order and tense agree. A plan is not stated as done, nor the past as the present.
- organisation: each company, school, team or group is the source's, in the same role.
- completeness: no negation, condition or limit that changes the meaning is left out.
- relation: who does what to whom, and how people are related, is as in the source.
- inference: the source asserts it. It is no guess, question, joke, hypothetical or pasted text.

reason: a few words on what is wrong, or "" if nothing is.
If a small change would make the statement true to its sources, give the whole new statement as \
correctedContent, and correctedSubject or correctedDate (YYYY, YYYY-MM or YYYY-MM-DD) if those \
change. Otherwise all three are null.`;

export function verificationPrompt(cases: number): Prompt<{ verdicts: Judgement[] }> {
  return {
    name: 'verify',
    version: VERIFICATION_PROMPT,
    instructions: INSTRUCTIONS,
    reply: z.object({ verdicts: forgivingList(Judgement, cases) }),
  };
}
