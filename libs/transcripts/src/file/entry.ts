import type { FormatName } from '#contracts';
import { TranscriptError } from '../transcript.js';

/** A file that can be read from its start more than once. */
export interface Source {
  readonly name: string;
  open(): AsyncIterable<Uint8Array>;
}

export const COLUMNS = ['text', 'role', 'name', 'time', 'date', 'session', 'id'] as const;
export type Column = (typeof COLUMNS)[number];

export const DATE_ORDERS = ['dmy', 'mdy', 'ymd'] as const;
export type DateOrder = (typeof DATE_ORDERS)[number];

/** What a file cannot say of itself. */
export interface FileOptions {
  readonly format?: FormatName | 'csv' | 'text';
  readonly encoding?: string;
  readonly dates?: DateOrder;
  readonly timezone?: string;
  readonly assistant?: readonly string[];
  readonly speakers?: readonly string[];
  readonly column?: Partial<Record<Column, string>>;
  /** Whether it was found in a folder, where not all text is a conversation. */
  readonly isFound?: boolean;
  /** Is told what was left out or taken for granted. */
  readonly note?: (note: string) => void;
}

/** The envelope of an ingest request. The messages of one conversation share one such object. */
export interface Conversation {
  readonly sessionId?: string;
  readonly timestamp?: string;
  readonly speaker?: string;
  readonly metadata?: unknown;
  readonly format?: FormatName;
  /** One call to a model. Those that name no session continue one another. */
  readonly isCall?: boolean;
  /** As a CloudEvent names them. */
  readonly namespace?: string;
  readonly profile?: string;
}

/** One message of a file, checked and ready to be sent. */
export interface Entry {
  readonly conversation: Conversation;
  readonly place: string;
  /** Undefined where there is nothing to send. */
  readonly message?: unknown;
  readonly skipped: number;
  /** What the server will know it by. A system prompt has no place in the sequence. */
  readonly knownBy?: 'key' | 'sequence' | 'words';
}

/** The file is not broken: it is something else. */
export class NoConversationError extends TranscriptError {}
