import type {
  CalendarDate,
  LinkKind,
  MemoryId,
  MemoryType,
  MessageId,
  Moment,
  Origin,
  PartOrigin,
  SessionId,
} from '#contracts';

/** Tags that are no keyed hash: where a memory has been put. One comes first among its tags. */
export const SHELF_TAG = { hidden: 'hidden', archived: 'archived', expired: 'expired' } as const;

interface Indexed {
  /** The version of the profile's log at which this document last changed. */
  readonly version: number;
  readonly text: string;
  readonly said: Moment;
  readonly recordedAt: number;
  /** Keyed hashes of what a filter can ask for: type, session, speaker, metadata. */
  readonly tags: readonly string[];
  /** One for each text of `textsToEmbed`, at unit length; none until it has been embedded. */
  readonly vectors: readonly Float32Array[];
  /** The embedding model that made them. */
  readonly model: string;
}

/** Where a message stands in its conversation. */
export interface Place {
  readonly messageId: MessageId;
  readonly sessionId: SessionId;
  /** Rises by one through the session; a message that is not searchable leaves a gap. */
  readonly position: number;
}

export interface MessageDocument extends Indexed {
  readonly kind: 'message';
  readonly id: MessageId;
  readonly place: Place;
  readonly origin: PartOrigin;
  readonly speaker: string | null;
  /** When a claim that it made was superseded, if one was. */
  readonly outdatedAt: number | null;
}

export interface MemoryDocument extends Indexed {
  readonly kind: 'memory';
  readonly id: MemoryId;
  readonly type: MemoryType;
  readonly origin: Origin;
  readonly subject: string;
  readonly topicKey: string;
  readonly entities: readonly string[];
  readonly keywords: readonly string[];
  readonly questions: readonly string[];
  readonly importance: number;
  readonly occurredAt: CalendarDate | null;
  /** The messages that it cites. Text given to `remember` has a place and no document. */
  readonly sources: readonly Place[];
  readonly validFrom: number;
  /** Null while it is current. Equal to `validFrom` if it never held. */
  readonly validTo: number | null;
  readonly expiresAt: number | null;
  /** When it was last reported used. */
  readonly usedAt?: number;
  /** To memories that are current. Both ends list each other. */
  readonly links?: readonly { readonly memoryId: MemoryId; readonly kind: LinkKind }[];
}

export type SearchDocument = MessageDocument | MemoryDocument;

/** What a search may see. It applies inside every channel, before any cut. */
export interface Scope {
  /** A document must carry at least one tag of every group. An empty group matches nothing. */
  readonly tags: readonly (readonly string[])[];
  /** Bounds, both inclusive, on when an event occurred, and else on when a thing was said. */
  readonly from: number | null;
  readonly to: number | null;
  /** Only memories that held at this time and messages said by then. Null means the present. */
  readonly asOf: number | null;
  /**
   * Only documents recorded by this time. Validity is then not judged by the search, because the
   * store folds each topic again as it was known.
   */
  readonly knownAt: number | null;
  /** The present, against which a memory expires when neither time above is given. */
  readonly now: number;
  /** Whether to search the archive too: what is weak, over the budget or recorded as expired. */
  readonly archive?: boolean;
}
