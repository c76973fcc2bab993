import type { DocumentId, MemoryId, MessageId } from '#contracts';
import type { MemoryDocument, MessageDocument, Scope } from './documents.js';
import type { Cues } from './terms/cues.js';

export const CHANNELS = [
  'memoryText',
  'topicKey',
  'messageText',
  'vector',
  'hypothesis',
  'time',
  'graph',
] as const;
export type Channel = (typeof CHANNELS)[number];

export interface WeightedTerm {
  readonly term: string;
  readonly weight: number;
}

export interface SearchRequest {
  readonly scope: Scope;
  /** How many documents each channel may list. */
  readonly depth: number;
  /** For the two text channels: a document that has any of them matches. */
  readonly terms: readonly WeightedTerm[];
  /** For the key channel, where a memory scores the highest weight among the keys that it has. */
  readonly keys: readonly WeightedTerm[];
  readonly queryVector: Float32Array | null;
  readonly hypothesisVector: Float32Array | null;
  /** For the time channel, which lists the documents with one of these markers by the query's vector. */
  readonly dates: readonly string[];
  /** For the graph channel: how many times to go on from the best hits by the entities that they name. */
  readonly hops: number;
  /** Terms that the graph does not follow, beside those of the query. */
  readonly hubs: readonly string[];
}

interface TextFeatures {
  /** In terms. */
  readonly length: number;
  readonly fingerprint: number;
  readonly cues: Cues;
  /** The terms of the people, places and things that it names, then a marker for each link. */
  readonly entities: readonly string[];
}

export type MessageFeatures = TextFeatures &
  Pick<MessageDocument, 'kind' | 'id' | 'said' | 'origin' | 'place' | 'speaker' | 'outdatedAt'>;

export type MemoryFeatures = TextFeatures &
  Pick<MemoryDocument, 'kind' | 'id' | 'said' | 'origin' | 'type' | 'subject'> &
  Pick<MemoryDocument, 'importance' | 'occurredAt' | 'sources' | 'usedAt'>;

/** All that ranking knows of a document. The text is not among it. */
export type Features = MessageFeatures | MemoryFeatures;

/** How a term occurs in one document. */
export interface Occurrence {
  readonly count: number;
  /** A bit for each passage of the document that has the term. */
  readonly passages: number;
}

export interface Hit {
  readonly document: Features;
  /** Of each of the request's terms that the document has, in the request's order. */
  readonly occurrences: ReadonlyMap<string, Occurrence>;
  /** False when it has no vector that the query's could be compared with. */
  readonly embedded: boolean;
}

export interface Listed {
  readonly id: DocumentId;
  /** Higher is better: BM25, a key's weight, a cosine, or a link's specificity. */
  readonly score: number;
}

/** Counts over the one profile, so that no score depends on who else shares an index. */
export interface TermStatistics {
  readonly documents: number;
  readonly averageLength: number;
  /** In how many documents each of the request's terms occurs. */
  readonly frequencies: ReadonlyMap<string, number>;
}

/** An outdated message, the claim of it that gave way, and what holds in its place. */
export interface Replacement {
  readonly message: MessageId;
  readonly claim: MemoryId;
  /** The request's terms that the claim has. */
  readonly claimTerms: readonly string[];
  /** The memory that holds, or its latest source if only that is in scope. */
  readonly successor: DocumentId;
}

/** One step through the graph: an entity, the hits that named it, and where else it is named. */
export interface Link {
  readonly from: readonly DocumentId[];
  readonly to: readonly DocumentId[];
  /** 1 for an entity that few documents name, and near 0 for one that most do. */
  readonly specificity: number;
}

export interface Hits {
  readonly depth: number;
  /** Each best first, with ties in the order of `newerFirst`. */
  readonly channels: Readonly<Record<Channel, readonly Listed[]>>;
  /**
   * Every listed document, every successor, and the replies to the leading messages that ask
   * something. All are in scope.
   */
  readonly documents: ReadonlyMap<DocumentId, Hit>;
  readonly replacements: readonly Replacement[];
  /** In the order in which they were followed. */
  readonly links: readonly Link[];
  readonly statistics: TermStatistics;
}

/** The order of equals. It reads no id, so it is the same wherever the same things were said. */
export function newerFirst(a: Features, b: Features): number {
  return (
    b.said.at - a.said.at ||
    positionOf(b) - positionOf(a) ||
    a.kind.localeCompare(b.kind) ||
    a.fingerprint - b.fingerprint
  );
}

export function positionOf(document: Features): number {
  if (document.kind === 'message') return document.place.position;
  return document.sources.reduce((last, { position }) => Math.max(last, position), 0);
}
