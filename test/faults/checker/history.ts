/** A message that Annals, or Kafka on its behalf, acknowledged. */
export interface Said {
  id: string;
  sessionId: string;
  content: string;
}

/** A row of the log, with the fields of its data that the checker reads. */
export interface Logged {
  id: string;
  version: number;
  type: string;
  data: {
    ingestionId?: string;
    consolidationId?: string;
    sessionId?: string;
    of?: number | null;
    status?: string;
    candidates?: unknown[];
    unread?: unknown[];
    failure?: unknown;
    verdicts?: { outcome: string }[];
    documents?: { id: string; textId: string }[];
  };
}

/** What is made from the log, and so must come out the same when it is made again. */
export interface Projections {
  /** A digest of the profile's rows in each table. */
  tables: Record<string, string>;
  /** The results of each recall, in order. */
  answers: { id: string; score: number; messageIds: string[] }[][];
  /**
   * Each document that the index must hold. Its version is a bookmark between store and index, the
   * end of the batch of events that last changed it, so a replay numbers it afresh.
   */
  documents: { id: string; version: number }[];
  /** Each document that the index holds. */
  index: { id: string; version: number; digest: string }[];
}

/** All that was recorded of one profile. No property spans two. */
export interface History {
  profile: string;
  /** In the order in which each session's messages were first sent, each with the memory due. */
  acknowledged: (Said & { memory: string })[];
  /** The ingestions that HTTP replies named. */
  receipts: string[];
  log: Logged[];
  /** As the API lists them, session by session. */
  stored: Said[];
  /** Of any status, with the message of each source. */
  memories: { id: string; content: string; messageIds: string[] }[];
  /** The log's events on the analytics topic as they came, repeats included. */
  delivered: { id: string; version: number; type: string }[];
  live: Projections;
  replayed: Projections;
}

export type Property = 'nothing lost' | 'no double effect' | 'order kept' | 'equal to a replay';

export interface Violation {
  property: Property;
  profile: string;
  detail: string;
}
