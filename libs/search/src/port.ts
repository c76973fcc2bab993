import type { MemoryId, ProfileId } from '#contracts';
import type { Channel, Hits, SearchDocument, SearchRequest } from '#domain';

/** How far a profile's documents have been read. Whatever removes a document starts a later epoch. */
export interface Mark {
  readonly epoch: number;
  readonly version: number;
}

export interface Changes {
  readonly mark: Mark;
  /** Drop what is held before taking these. */
  readonly reset: boolean;
  /** Upserts by id. */
  readonly documents: readonly SearchDocument[];
  /** Ask again from `mark`. */
  readonly more: boolean;
}

/** Enough to tell cheaply whether a copy of a profile's documents is whole. */
export interface Tally {
  /** The epoch, and the version of the latest change to a document. */
  readonly latest: Mark;
  readonly documents: number;
  readonly versionSum: number;
  /** The projector has been over every change, so an index has no excuse for lacking one. */
  readonly isPublished: boolean;
}

/** One profile's documents, as the store has them. */
export interface DocumentSource {
  readonly profileId: ProfileId;
  /** The profile's state when the request began. */
  readonly head: Mark;
  /** The embedding model of queries. No other model's vectors are compared with them. */
  readonly model: string;
  changesSince(mark: Mark | null): Promise<Changes>;
  tally(): Promise<Tally>;
}

/** Memories that nothing has superseded or hidden; those that are hidden from recall; or any. */
export type Among = 'current' | 'hidden' | 'all';

export interface ProfileIndex {
  /** Once it resolves, a search finds everything up to the source's head. */
  publish(): Promise<void>;
  search(request: SearchRequest): Promise<Hits>;
  /** The memories most like a text, by words and by vector, best first: by default, of the current. */
  similarMemories(
    text: string,
    vector: Float32Array | null,
    limit: number,
    among?: Among,
  ): Promise<MemoryId[]>;
}

export interface IndexCondition {
  /** By any process. */
  readonly isBuilding: boolean;
  /** An earlier release analysed its text, or it has a field for an embedding model that is out of use. */
  readonly wantsRebuild: boolean;
}

export type AddProfile = (source: DocumentSource) => Promise<void>;

/** What an index needs when it outlives the process. */
export interface IndexUpkeep {
  /** Makes the index if there is none, and drops what dead rebuilds have left. */
  tidy(): Promise<IndexCondition>;
  /** Mends a profile's documents, and says how many were missing, stale or left over. */
  repair(source: DocumentSource): Promise<number>;
  /** Builds a new index beside the live one and swaps them. `fill` must add every profile. */
  rebuild(fill: (add: AddProfile) => Promise<void>): Promise<void>;
}

/** Searching takes a profile's source, so there is no tenant filter to forget. */
export interface SearchIndex {
  forProfile(source: DocumentSource): ProfileIndex;
  /** Null for an index that reads the store before each answer, and so cannot drift. */
  readonly upkeep: IndexUpkeep | null;
  close(): Promise<void>;
}

export type ObserveChannel = (channel: Channel, seconds: number) => void;

/** The search server failed, refused or did not answer. */
export class SearchError extends Error {}

/** The server answers, but does not hold this profile yet: it is new, or the index was lost. */
export class NotIndexedError extends SearchError {}
