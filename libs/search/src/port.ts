import type { MemoryId, ProfileId } from '#contracts';
import type { Hits, SearchDocument, SearchRequest } from '#domain';

/** How far a profile's documents have been read. A rebuild starts a new epoch. */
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

/** One profile's documents, as the store has them. */
export interface DocumentSource {
  readonly profileId: ProfileId;
  /** The profile's state when the request began. */
  readonly head: Mark;
  changesSince(mark: Mark | null): Promise<Changes>;
}

export interface ProfileIndex {
  /** Once it resolves, a search finds everything up to the source's head. */
  publish(): Promise<void>;
  search(request: SearchRequest): Promise<Hits>;
  /** The current memories most like a text, by words and by vector, best first. */
  similarMemories(text: string, vector: Float32Array | null, limit: number): Promise<MemoryId[]>;
}

/** Searching takes a profile's source, so there is no tenant filter to forget. */
export interface SearchIndex {
  forProfile(source: DocumentSource): ProfileIndex;
  close(): Promise<void>;
}
