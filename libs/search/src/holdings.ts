import type { DocumentId, MessageId, SessionId } from '#contracts';
import type { Bounds, Features, Occurrence, SearchDocument } from '#domain';

/** What an index knows of one document. */
export interface Entry {
  readonly features: Features;
  readonly bounds: Bounds;
  /** A memory's subject and topic key, which its whole version chain shares. */
  readonly topic: string | null;
}

/** One profile's entries and the links between them, from which every adapter makes its hits. */
export interface Holdings<Held extends Entry> {
  find(id: DocumentId): Held | undefined;
  messagesAt(sessionId: SessionId, position: number): Held[];
  memoriesCiting(id: MessageId): Held[];
  memoriesOn(topic: string): Held[];
  occurrence(entry: Held, term: string): Occurrence | null;
  /** Whether the entry has a vector that this one could be compared with. */
  isComparable(entry: Held, query: Float32Array): boolean;
}

export function topicOf(document: SearchDocument): string | null {
  if (document.kind !== 'memory') return null;
  return `${document.subject.toLowerCase()}\0${document.topicKey}`;
}
