import type { Filter, Metadata, RememberRequest } from '#contracts';
import type { Expectations } from './written.js';

export interface Session {
  readonly place: string;
  readonly id: string;
  readonly timestamp?: string | undefined;
  readonly speaker?: string | undefined;
  readonly metadata?: Metadata | undefined;
  /** As they were written. */
  readonly messages: readonly unknown[];
  /** What each message says, without those that say nothing. */
  readonly texts: readonly string[];
}

/** All of a question that the server sees. */
export interface Query {
  readonly query: string;
  readonly referenceDate?: string | undefined;
  readonly asOf?: string | undefined;
  readonly filter?: Filter | undefined;
}

export interface Evidence {
  readonly id: string;
  /** Null when the file does not hold the message. */
  readonly text: string | null;
}

export interface Question {
  readonly place: string;
  /** Names it within its profile from one run to the next: its id, or else its query. */
  readonly key: string;
  readonly asked: Query;
  readonly kind: string | null;
  readonly answer: string | null;
  readonly evidence: readonly Evidence[];
  /** False when the right reply is that it is not known. */
  readonly isAnswerable: boolean;
}

export interface Ask {
  readonly verb: 'ask';
  readonly key: string;
  readonly asked: Query;
  readonly k: number;
  readonly expect: Expectations;
}

export type Step = { readonly place: string } & (
  | { readonly verb: 'say'; readonly session: Session }
  | { readonly verb: 'remember'; readonly request: RememberRequest }
  | { readonly verb: 'erase'; readonly sessionId: string; readonly messageId: string | undefined }
  | Ask
);

/** One profile of the data. Its sessions are sent, then its steps taken, then its questions asked. */
export interface Case {
  readonly place: string;
  readonly name: string;
  readonly sessions: readonly Session[];
  readonly steps: readonly Step[];
  readonly questions: readonly Question[];
}
