import { z } from 'zod';
import { AssertionContent } from '../content/assertion.js';
import { LinkContent } from '../content/link.js';
import { MessageContent } from '../content/message.js';
import { NoteContent, ProposalContent, VerdictContent } from '../content/proposal.js';
import { Name, Timestamp } from './fields.js';

export const JSON_LINES: string = 'application/x-ndjson';

export const ExportQuery = z.strictObject({
  speaker: Name.optional().describe("Only this speaker's messages, and what came of them."),
});
export type ExportQuery = z.infer<typeof ExportQuery>;

export const EXPORT_FORMAT: number = 1;

export const ExportHeader = z.object({
  annals: z.literal('export'),
  format: z.number(),
  release: z.string(),
  takenAt: Timestamp,
  speaker: z.string().nullable(),
});
export type ExportHeader = z.infer<typeof ExportHeader>;

/** In place of its keyed hashes, which mean nothing under another key, it has what they are made from. */
export const ExportedMessage = MessageContent.omit({ key: true, fingerprint: true }).extend({
  /** True for a later part of the message before it. */
  continues: z.boolean(),
  /** True if it has no id, and is known by a time that came with it. */
  knownByTime: z.boolean(),
});
export type ExportedMessage = z.infer<typeof ExportedMessage>;

export const ExportedVectors = z.object({ model: z.string(), packed: z.string() });
export type ExportedVectors = z.infer<typeof ExportedVectors>;

const row = { id: z.uuid(), derivedFrom: z.array(z.uuid()) };

/** What events point to. It comes before the first that does. */
export const ContentLine = z.discriminatedUnion('type', [
  z.object({ type: z.literal('session'), ...row, content: z.object({ name: Name }) }),
  z.object({ type: z.literal('message'), ...row, content: ExportedMessage }),
  z.object({ type: z.literal('candidate'), ...row, content: ProposalContent }),
  z.object({ type: z.literal('verdict'), ...row, content: VerdictContent }),
  z.object({ type: z.literal('assertion'), ...row, content: AssertionContent }),
  z.object({ type: z.literal('link'), ...row, content: LinkContent }),
  z.object({ type: z.literal('note'), ...row, content: NoteContent }),
  /** Its id is that of the message or assertion whose text they stand for. */
  z.object({ type: z.literal('vectors'), ...row, content: ExportedVectors }),
]);
export type ContentLine = z.infer<typeof ContentLine>;
export type ContentType = ContentLine['type'];

export const EventLine = z.object({
  type: z.string(),
  id: z.uuid(),
  version: z.number().int().positive(),
  recordedAt: Timestamp,
  data: z.unknown(),
});
export type EventLine = z.infer<typeof EventLine>;

const Count = z.number().int();

export const Imported = z
  .object({
    sessions: Count.describe('That the profile has gained.'),
    messages: Count,
    memories: Count,
    events: Count,
    duplicates: Count.describe('Messages that it had already.'),
    erased: Count.describe('Messages that it has erased, and that stay out.'),
    pending: Count.describe('Ingestions whose work goes on.'),
    searchable: z.boolean().describe('False with a 202: the search index is still catching up.'),
  })
  .meta({ id: 'Imported' });
export type Imported = z.infer<typeof Imported>;
