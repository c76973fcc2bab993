import { randomUUID } from 'node:crypto';
import { MemoryId, MessageId, ProfileId, SessionId, type DocumentId } from '#contracts';
import type { ThinkingLevel } from '#contracts';
import { analyseQuery, rank, searchRequestFor } from '#domain';
import type {
  Fusion,
  MemoryDocument,
  MessageDocument,
  QueryHints,
  Scope,
  SearchDocument,
} from '#domain';
import type { DocumentSource, Mark, SearchIndex } from '#search';

export const NOW = Date.parse('2025-06-15T12:00:00Z');
export const on = (day: string) => ({ at: Date.parse(`${day}T12:00:00Z`), offsetMinutes: 0 });
export const newSession = () => SessionId.parse(randomUUID());

export function unit(...values: number[]) {
  const length = Math.hypot(...values);
  return Float32Array.from(values, (value) => value / length);
}

const INDEXED = {
  version: 0,
  said: on('2025-01-10'),
  recordedAt: 0,
  tags: [],
  vectors: [],
  model: 'first',
};

/** Alone in its session unless given one. */
export function message(
  text: string,
  {
    sessionId = newSession(),
    position = 5,
    ...rest
  }: Partial<MessageDocument & MessageDocument['place']> = {},
): MessageDocument {
  const id = MessageId.parse(randomUUID());
  const place = { messageId: id, sessionId, position };
  return {
    ...INDEXED,
    kind: 'message',
    id,
    text,
    place,
    origin: 'human',
    speaker: null,
    outdatedAt: null,
    ...rest,
  };
}

/** Remembered, unless it is drawn `from` a message. */
export function memory(
  text: string,
  { from, ...rest }: Partial<MemoryDocument> & { from?: MessageDocument } = {},
): MemoryDocument {
  const source = from ?? message(text);
  return {
    ...INDEXED,
    kind: 'memory',
    id: MemoryId.parse(randomUUID()),
    text,
    said: source.said,
    type: 'fact',
    origin: from?.origin === 'human' ? 'human' : 'remembered',
    subject: 'user',
    topicKey: 'misc',
    entities: [],
    keywords: [],
    questions: [],
    importance: 0.5,
    occurredAt: null,
    sources: [source.place],
    validFrom: (rest.said ?? source.said).at,
    validTo: null,
    expiresAt: null,
    ...rest,
  };
}

export interface Asking extends Partial<Scope> {
  limit?: number;
  vector?: Float32Array;
  hypothesis?: Float32Array;
  hints?: QueryHints;
  fusion?: Fusion;
  level?: ThinkingLevel;
}

/** A profile's store, as an index sees it, with the steps of a recall around the index. */
export class TestProfile {
  readonly id = ProfileId.parse(randomUUID());
  /** The mark of each request for changes. */
  readonly reads: (Mark | null)[] = [];
  pageSize = 500;
  model = 'first';
  #head: Mark = { epoch: 1, version: 0 };
  #documents = new Map<DocumentId, SearchDocument>();

  constructor(readonly index: SearchIndex) {}

  get source(): DocumentSource {
    return {
      profileId: this.id,
      head: this.#head,
      model: this.model,
      tally: async () => ({
        latest: this.#head,
        documents: this.#documents.size,
        versionSum: [...this.#documents.values()].reduce((sum, { version }) => sum + version, 0),
        isPublished: true,
      }),
      changesSince: async (mark) => {
        this.reads.push(mark);
        const reset = mark?.epoch !== this.#head.epoch;
        const after = reset ? 0 : mark.version;
        const pending = [...this.#documents.values()].filter(({ version }) => version > after);
        const documents = pending.slice(0, this.pageSize);
        const more = pending.length > documents.length;
        const version = more ? documents.at(-1)!.version : this.#head.version;
        return { mark: { ...this.#head, version }, reset, documents, more };
      },
    };
  }

  /** Stores without telling the index. */
  store(documents: readonly SearchDocument[]) {
    for (const document of documents) {
      this.#head = { ...this.#head, version: this.#head.version + 1 };
      this.#documents.delete(document.id);
      this.#documents.set(document.id, { ...document, version: this.#head.version });
    }
    return this;
  }

  async put(...documents: SearchDocument[]) {
    await this.index.forProfile(this.store(documents).source).publish();
    return this;
  }

  async rebuild(...documents: SearchDocument[]) {
    this.#head = { epoch: this.#head.epoch + 1, version: 0 };
    this.#documents = new Map();
    return this.put(...documents);
  }

  async search(query: string, asking: Asking = {}) {
    const {
      limit = 10,
      vector = null,
      hypothesis = null,
      hints,
      fusion,
      level,
      ...narrowed
    } = asking;
    const speakers = [...this.#documents.values()].flatMap((document) =>
      document.kind === 'message' && document.speaker !== null ? [document.speaker] : [],
    );
    const analysis = analyseQuery(query, {
      speakers,
      reference: { at: NOW, offsetMinutes: 0 },
      hints,
    });
    const scope = {
      tags: [],
      from: null,
      to: null,
      asOf: null,
      knownAt: null,
      now: NOW,
      ...narrowed,
    };
    const options = { scope, limit, queryVector: vector, hypothesisVector: hypothesis };
    const request = searchRequestFor(analysis, { ...options, level: level ?? 'medium' });
    return { analysis, request, hits: await this.index.forProfile(this.source).search(request) };
  }

  async recall(query: string, asking: Asking = {}) {
    const { analysis, hits } = await this.search(query, asking);
    const { fusion = 'sum', asOf = null } = asking;
    const ranked = rank(analysis, hits, { fusion, asOf, reference: { at: NOW, offsetMinutes: 0 } });
    return ranked.map(({ explain, ...result }) => ({
      ...result,
      explanation: explain(),
      text: this.#documents.get(result.id)!.text,
    }));
  }

  async texts(query: string, asking: Asking = {}) {
    return (await this.recall(query, asking)).map(({ text }) => text);
  }
}

export type NewProfile = (...documents: SearchDocument[]) => Promise<TestProfile>;
