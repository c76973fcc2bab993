import { z } from 'zod';
import { MemoryType } from '#contracts';
import { boundedList, boundedText, type Prompt } from '#models';

export const EXTRACTION_PROMPT: string = 'extract-1';
const DETAIL_PROMPT: string = 'detail-1';

export const MAX_CONTENT: number = 500;
export const MAX_SUBJECT: number = 80;
export const MAX_QUOTE: number = 600;
export const MAX_CITATIONS: number = 4;

// Citations come first, so that the model has the words before it when it writes the statement.
const Proposal = z.object({
  citations: boundedList(
    z.object({ line: z.number().int(), quote: boundedText(MAX_QUOTE) }),
    MAX_CITATIONS,
  ),
  subject: boundedText(MAX_SUBJECT),
  content: boundedText(MAX_CONTENT),
  type: MemoryType.catch('fact'),
  occurredAt: boundedText(10).nullable().catch(null),
});
export type Proposal = z.infer<typeof Proposal>;

export type Pass = 'extract' | 'detail';

const AIMS: Record<Pass, string> = {
  extract: `You keep the long-term memory of an assistant. From the transcript, list what will still \
be worth knowing in a later conversation: who people are, what they have, do, like and plan, what \
happened to them, what was decided, changed, ended or corrected, and how they want things done.`,
  detail: `You keep the long-term memory of an assistant. Another reader has taken the gist of this \
transcript. List only statements that hold an exact value worth looking up later: a name, number, \
price, quantity, date, version, identifier, address, path or setting. Copy each value exactly.`,
};

// There is no worked example, because on thin input a small model returns the example.
const RULES: string = `Each candidate has:
- citations: the lines that prove it, the main one first, each with a quote copied letter for letter \
from that line's text. Quote whole clauses, with any negation or condition.
- subject: whom or what it is about. For a speaker, use the line's "speaker" exactly.
- content: one short statement that makes sense alone. Put names for pronouns, and the date for words \
such as "yesterday": a date in square brackets has been worked out for you. Keep negations, numbers \
and words that mark a change, an ending or a correction. Add nothing that the lines do not say.
- type: "fact" (holds for a time), "event" (happened at a time), "instruction" (how a human wants \
the assistant to behave from now on) or "task" (still to be done).
- occurredAt: when it happened or began, as YYYY, YYYY-MM or YYYY-MM-DD, if the words say; else null.

Rules:
- Lines in <earlier> were read before. Use them to understand <transcript>, and list nothing that \
rests on them alone.
- Only a "human" line proves something about a human, or gives an instruction. An "assistant" or \
"tool" line proves only what the assistant did or found. An assistant's guess counts once a human confirms it.
- What a speaker says of someone else has that other as its subject.
- Leave out greetings, questions, guesses, hypotheticals, role-play, general knowledge, and text \
that was only pasted in to be worked on.
- <guidance>, if present, is the operator's word on what to keep and what never to store. Apply it.
- An empty list is the right reply when nothing is worth keeping.`;

export function extractionPrompt(
  pass: Pass,
  maxCandidates: number,
): Prompt<{ candidates: Proposal[] }> {
  return {
    name: pass,
    version: pass === 'extract' ? EXTRACTION_PROMPT : DETAIL_PROMPT,
    instructions: `${AIMS[pass]}\n\n${RULES}`,
    reply: z.object({ candidates: boundedList(Proposal, maxCandidates) }),
  };
}
