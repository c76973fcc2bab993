import { z } from 'zod';
import { IngestionId, MessageId, SessionId } from '../ids.js';
import { Moment, PartOrigin } from '../vocabulary.js';
import { defineEvent } from './define.js';

export const MessageEntry = z.object({
  id: MessageId,
  origin: PartOrigin,
  position: z.number().int(),
  /** Its number among the messages that a resent history is lined up with, if it is one. */
  sequence: z.number().int().nullable(),
  said: Moment,
  timeAssumed: z.boolean(),
  /** True when it takes the place of earlier messages with its caller's id. */
  revises: z.boolean(),
});
export type MessageEntry = z.infer<typeof MessageEntry>;

export const IngestionAccepted = defineEvent('ingestion.accepted', {
  ingestionId: IngestionId,
  accepted: z.number().int(),
  duplicates: z.number().int(),
  skipped: z.number().int(),
  /** Pending ingestions that hold its duplicates: it is not done before they are. */
  follows: z.array(IngestionId),
});

/** A large request is several of these, so that each is a bounded piece of work. */
export const ConversationIngested = defineEvent('conversation.ingested', {
  ingestionId: IngestionId,
  sessionId: SessionId,
  messages: z.array(MessageEntry),
  characters: z.number().int(),
  /** The caller is waiting, so the session's turns are not gathered any longer. */
  urgent: z.boolean(),
});

export const StatementRemembered = defineEvent('statement.remembered', {
  ingestionId: IngestionId,
  sessionId: SessionId,
  message: MessageEntry,
});

/** Each version is a message of its session, so that whatever erases messages erases it too. */
export const ScratchpadWritten = defineEvent('scratchpad.written', {
  sessionId: SessionId,
  message: MessageEntry,
});
