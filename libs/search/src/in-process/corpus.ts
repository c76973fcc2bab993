import type { DocumentId, MessageId, SessionId } from '#contracts';
import { indexEntryOf, type IndexEntry, type Occurrence } from '#domain';
import type { SearchDocument } from '#domain';
import { type Entry, type Holdings, topicOf } from '../holdings.js';
import { Postings } from './postings.js';
import { VectorShelf } from './vector-shelf.js';

/** Measured sizes of the objects, ids and map entries that go with each of these. */
const BYTES = { corpus: 2000, document: 900, tag: 60, source: 200 };

export interface Slotted extends Entry {
  readonly slot: number;
  readonly version: number;
  readonly termCount: number;
  readonly vectors: readonly { readonly width: number; readonly row: number }[];
  readonly bytes: number;
}

/** One profile's documents. Each has a slot, which is left empty if its terms ever change. */
export class Corpus implements Holdings<Slotted> {
  readonly postings: Postings = new Postings();
  readonly #entries: (Slotted | undefined)[] = [];
  /** By slot, 0 for an empty one and else one more than the length: scoring reads only this. */
  readonly #sizes: number[] = [];
  /** By slot, so that passing over the other kind touches no entry. */
  readonly #isMemory: boolean[] = [];
  readonly #slots = new Map<DocumentId, number>();
  readonly #shelves = new Map<number, VectorShelf>();
  readonly #turns = new Map<SessionId, Map<number, number[]>>();
  readonly #citing = new Map<MessageId, number[]>();
  readonly #topics = new Map<string, number[]>();
  #totalLength = 0;
  #entryBytes = 0;

  get bytes(): number {
    const vectors = [...this.#shelves.values()].reduce((sum, shelf) => sum + shelf.bytes, 0);
    return BYTES.corpus + this.#entryBytes + this.postings.bytes + vectors;
  }

  get documents(): number {
    return this.#slots.size;
  }

  get slotCount(): number {
    return this.#entries.length;
  }

  get averageLength(): number {
    return this.#totalLength / Math.max(1, this.documents);
  }

  at(slot: number): Slotted | undefined {
    return this.#entries[slot];
  }

  find(id: DocumentId): Slotted | undefined {
    return this.#entries[this.#slots.get(id) ?? this.slotCount];
  }

  /** Negative for an empty slot. */
  lengthAt(slot: number): number {
    return (this.#sizes[slot] ?? 0) - 1;
  }

  isMemoryAt(slot: number): boolean {
    return this.#isMemory[slot] === true;
  }

  shelfOf(width: number): VectorShelf | undefined {
    return this.#shelves.get(width);
  }

  messagesAt(sessionId: SessionId, position: number): Slotted[] {
    return this.#entriesAt(this.#turns.get(sessionId)?.get(position)).filter(
      ({ features }) => features.kind === 'message' && features.place.position === position,
    );
  }

  memoriesCiting(id: MessageId): Slotted[] {
    return this.#entriesAt(this.#citing.get(id)).filter(
      ({ features }) =>
        features.kind === 'memory' && features.sources.some(({ messageId }) => messageId === id),
    );
  }

  memoriesOn(topic: string): Slotted[] {
    return this.#entriesAt(this.#topics.get(topic)).filter((entry) => entry.topic === topic);
  }

  occurrence({ slot }: Slotted, term: string): Occurrence | null {
    return this.postings.occurrence(term, slot);
  }

  isComparable({ vectors }: Slotted, query: Float32Array): boolean {
    return vectors.some(({ width }) => width === query.length);
  }

  upsert(document: SearchDocument): void {
    const held = this.find(document.id);
    if (held && held.version > document.version) return;
    const { features, bounds, terms } = indexEntryOf(document);
    if (held) this.#vacate(held);
    const slot = held && this.#hasTerms(held, terms) ? held.slot : this.slotCount;
    if (slot === this.slotCount) this.postings.add(slot, terms);

    const sources = document.kind === 'memory' ? document.sources.length : 0;
    const entry: Slotted = {
      slot,
      version: document.version,
      features,
      bounds,
      topic: topicOf(document),
      termCount: terms.size,
      vectors: document.vectors.map((vector) => this.#shelve(slot, vector)),
      bytes: BYTES.document + BYTES.tag * bounds.tags.length + BYTES.source * sources,
    };
    this.#entries[slot] = entry;
    this.#sizes[slot] = features.length + 1;
    this.#isMemory[slot] = document.kind === 'memory';
    this.#slots.set(document.id, slot);
    this.#totalLength += features.length;
    this.#entryBytes += entry.bytes;
    this.#link(entry);
  }

  #vacate({ slot, features, vectors, bytes }: Slotted): void {
    this.#entries[slot] = undefined;
    this.#sizes[slot] = 0;
    this.#totalLength -= features.length;
    this.#entryBytes -= bytes;
    for (const { width, row } of vectors) this.#shelves.get(width)?.remove(row);
  }

  #hasTerms({ slot, termCount }: Slotted, terms: IndexEntry['terms']): boolean {
    return (
      termCount === terms.size &&
      [...terms].every(([term, { count, passages }]) => {
        const held = this.postings.occurrence(term, slot);
        return held?.count === count && held.passages === passages;
      })
    );
  }

  #shelve(slot: number, vector: Float32Array): Slotted['vectors'][number] {
    const shelf = this.#shelves.get(vector.length) ?? new VectorShelf(vector.length);
    this.#shelves.set(vector.length, shelf);
    return { width: vector.length, row: shelf.add(slot, vector) };
  }

  /** Links are only ever added, so whoever follows one checks that it still holds. */
  #link({ slot, features, topic }: Slotted): void {
    if (topic !== null) addSlot(this.#topics, topic, slot);
    if (features.kind === 'memory') {
      for (const { messageId } of features.sources) addSlot(this.#citing, messageId, slot);
      return;
    }
    const turns = this.#turns.get(features.place.sessionId) ?? new Map<number, number[]>();
    this.#turns.set(features.place.sessionId, turns);
    addSlot(turns, features.place.position, slot);
  }

  #entriesAt(slots: readonly number[] = []): Slotted[] {
    return slots.flatMap((slot) => this.#entries[slot] ?? []);
  }
}

function addSlot<Key>(links: Map<Key, number[]>, key: Key, slot: number): void {
  const slots = links.get(key);
  if (!slots) links.set(key, [slot]);
  else if (slot > (slots.at(-1) ?? 0) || !slots.includes(slot)) slots.push(slot);
}
