import { z } from 'zod';
import { Fraction, keyed, Name, RememberRequest, Scalar, Text } from '#contracts';
import { isList, isObject } from '#transcripts';
import {
  circumstances,
  Id,
  inWords,
  Messages,
  oneOrMore,
  optional,
  orElse,
  Time,
} from './fields.js';

const envelope = { timestamp: Time, speaker: optional(Name), metadata: optional(keyed(Scalar)) };

export const SessionFields = z.looseObject({
  id: optional(Id),
  sessionId: optional(Id),
  ...envelope,
  messages: Messages,
});

const Word = z.union([z.string(), z.number(), z.boolean()], 'must be a text or a number.');

export const WrittenQuestion = z.looseObject({
  id: optional(Id),
  query: Text,
  kind: optional(Word.transform(String)),
  answer: oneOrMore(Word)
    .transform((parts) => parts.join(', ').trim())
    .nullish(),
  evidence: optional(oneOrMore(Id)),
  ...circumstances,
});
export type WrittenQuestion = z.infer<typeof WrittenQuestion>;

/** Steps are strict, because a misspelt expectation would otherwise always be met. */
const Expectations = z
  .strictObject({
    texts: orElse([], oneOrMore(Text)),
    messages: orElse([], oneOrMore(Id)),
    notCurrent: orElse([], oneOrMore(Text)),
    absent: orElse([], oneOrMore(Text)),
    nothingAbove: optional(Fraction),
  })
  .refine(
    ({ nothingAbove, ...lists }) =>
      nothingAbove !== undefined || Object.values(lists).some((list) => list.length > 0),
    'expects nothing. Give it texts, messages, notCurrent, absent or nothingAbove.',
  );
export type Expectations = z.infer<typeof Expectations>;

const asMessage = (said: unknown): unknown =>
  typeof said === 'string' ? { role: 'user', content: said } : said;

const STEPS = {
  say: z.strictObject({
    say: z.preprocess((said) => (isList(said) ? said : [said]).map(asMessage), Messages),
    session: optional(Id),
    ...envelope,
  }),
  remember: RememberRequest.omit({ content: true, sessionId: true }).extend({
    remember: Text,
    session: optional(Id),
    timestamp: Time,
  }),
  erase: z.strictObject({
    erase: z
      .strictObject({ session: optional(Id), message: optional(Id) })
      .refine(({ session, message }) => session ?? message, 'must name a session or a message.'),
  }),
  ask: z.strictObject({
    ask: Text,
    k: orElse(10, z.number().int().min(1)),
    expect: Expectations,
    ...circumstances,
  }),
};

/** A plain union would report the faults of every kind of step, and not those of the one meant. */
const WrittenStep = z.unknown().transform((step, context) => {
  const [, schema] = Object.entries(STEPS).find(([verb]) => isObject(step) && verb in step) ?? [];
  const parsed = schema?.safeParse(step, { error: inWords });
  if (parsed?.success) return parsed.data;
  const issues = parsed?.error.issues ?? [
    { path: [], message: 'must be an object with "say", "remember", "erase" or "ask".' },
  ];
  for (const { path, message } of issues) context.addIssue({ code: 'custom', path, message });
  return z.NEVER;
});
export type WrittenStep = z.infer<typeof WrittenStep>;

const asSession = (session: unknown): unknown =>
  isList(session) ? { messages: session } : session;

/** One line of the file. */
export const WrittenProfile = z.looseObject({
  profile: optional(Id),
  messages: optional(Messages),
  sessions: optional(z.array(z.preprocess(asSession, SessionFields))),
  steps: optional(z.array(WrittenStep)),
  questions: optional(z.array(WrittenQuestion)),
  /** Of the public sets, and of no use here. */
  facts: z.unknown().optional(),
});
export type WrittenProfile = z.infer<typeof WrittenProfile>;
