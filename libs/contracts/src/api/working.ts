import { z } from 'zod';
import { IngestionId } from '../ids.js';
import { ThinkingLevel } from '../vocabulary.js';
import { Name, Text } from './fields.js';
import { FormatName } from './ingestion.js';
import { Filter } from './recall.js';

const Messages = z.array(z.unknown());
const Tokens = z.number().int().describe('By `o200k_base`, with a few more for each message.');
const Budget = z.number().int().min(1);
const Index = z.number().int().min(0);

const conversation = {
  messages: Messages.min(1, 'must hold at least one message').describe('In any format.'),
  format: FormatName.optional().describe('Detected when left out.'),
};
const include = z.array(Name).optional().describe('More profiles of this namespace to read.');

/** Messages in the format that came in. */
export const Shortened = z.object({ messages: Messages, tokens: Tokens }).meta({ id: 'Shortened' });
export type Shortened = z.infer<typeof Shortened>;

export const ContextRequest = z.strictObject({
  ...conversation,
  maxTokens: Budget.describe('The reply never has more.'),
  sessionId: Name.optional().describe('Whose scratchpad and earlier turns to bring in.'),
  speaker: Name.optional().describe("As at ingest, for a user's messages without a name."),
  filter: Filter.default({}),
  include,
  thinkingLevel: ThinkingLevel.optional().meta({ default: 'medium' }),
});
export type ContextRequest = z.infer<typeof ContextRequest>;

export const Context = z
  .object({
    ...Shortened.shape,
    recallId: z.uuid().describe('Takes feedback.'),
    query: z.string().describe('The last turn as a standalone query.'),
    recalled: z.array(z.uuid()).describe("What was brought in, for feedback's `used`."),
    stuck: z.boolean().describe('Whether the same tool call has failed again.'),
    degraded: z.array(z.string()).optional(),
  })
  .meta({ id: 'Context' });
export type Context = z.infer<typeof Context>;

export const CompactRequest = ContextRequest.extend({
  sessionId: Name.optional().describe('Where the dropped turns are stored: `default` if unsaid.'),
  wait: z.boolean().default(false).describe('Whether to wait until they have become memories.'),
});
export type CompactRequest = z.infer<typeof CompactRequest>;

export const Compacted = z
  .object({
    ...Shortened.shape,
    summary: z.string().describe('The running summary, which is also among the messages.'),
    ingestionId: IngestionId.nullable().describe('Null if nothing was stored.'),
    degraded: z.array(z.string()).optional(),
  })
  .meta({ id: 'Compacted' });
export type Compacted = z.infer<typeof Compacted>;

export const SummariseRequest = z
  .strictObject({
    ...conversation,
    from: Index.describe('The first message of the span, counted from 0.'),
    to: Index.describe('Its last.'),
    sessionId: Name.optional().describe('Where these messages are stored, if they are.'),
  })
  .refine(({ from, to }) => from <= to, { path: ['to'], error: 'must not be less than from' })
  .refine(({ messages, to }) => to < messages.length, {
    path: ['to'],
    error: 'must be the index of a message, counted from 0',
  });
export type SummariseRequest = z.infer<typeof SummariseRequest>;

export const FilterContextRequest = z.strictObject({
  ...conversation,
  criterion: Text.describe('What the turns to keep are about.'),
});
export type FilterContextRequest = z.infer<typeof FilterContextRequest>;

export const SummaryRequest = z
  .strictObject({
    sessionId: Name.optional().describe('The session to tell of, in place of the last one.'),
    maxTokens: Budget.default(1000),
    include,
    block: z.boolean().default(false).describe('Adds the summary as marked text for a prompt.'),
  })
  .prefault({});
export type SummaryRequest = z.infer<typeof SummaryRequest>;

export const Summary = z
  .object({
    summary: z.string().describe('Markdown. Empty if nothing is known.'),
    tokens: z.number().int(),
    block: z.string().optional().describe('Ingest ignores it when it comes back.'),
  })
  .meta({ id: 'Summary' });
export type Summary = z.infer<typeof Summary>;

export const Scratchpad = z
  .strictObject({ content: z.string().describe('Empty if there is none, or to clear it.') })
  .meta({ id: 'Scratchpad' });
export type Scratchpad = z.infer<typeof Scratchpad>;

export const WholeResult = z.object({ content: z.string() }).meta({ id: 'WholeResult' });
export type WholeResult = z.infer<typeof WholeResult>;
