import type { ProfileId } from '#contracts';
import {
  expiresAtOf,
  gistOf,
  type MemoryDocument,
  type MemorySpan,
  type MessageDocument,
  type SearchDocument,
  type Shelf,
  SHELF_TAG,
} from '#domain';
import type { Head } from '#log';
import type { Changes, DocumentSource, Mark, Tally } from '#search';
import type { ProfileHandle } from './profile-handle.js';
import type { ProfileView } from './profile-view.js';
import { type Budget, idsByKind, type VersionByKind } from './tables/documents.js';
import type { StoredMessage } from './tables/message-set.js';
import { Tags } from './tags.js';
import { unpackVectors } from './vectors.js';

const PAGE: number = 500;

/** Of messages, and again of memories: what an index in memory loads in a second or two. */
const RECENT: Budget = { documents: 2500, bytes: 4 * 1024 * 1024 };

const TAG_OF: Record<Shelf, string> = {
  forgotten: SHELF_TAG.hidden,
  unfounded: SHELF_TAG.hidden,
  expired: SHELF_TAG.expired,
  archived: SHELF_TAG.archived,
};

type Unindexed<Document> = Omit<Document, 'version' | 'vectors' | 'model'>;

/** A profile's documents for a search index, each with the vectors that the store has for it. */
export class StoredDocuments implements DocumentSource {
  readonly profileId: ProfileId;

  constructor(
    private readonly profile: ProfileHandle,
    readonly head: Head,
    readonly model: string,
    /** Documents that last changed by these versions are left out. */
    private readonly floors: VersionByKind = { message: 0, memory: 0 },
  ) {
    this.profileId = profile.id;
  }

  get isWhole(): boolean {
    return this.floors.message === 0 && this.floors.memory === 0;
  }

  /** As many of the latest documents as are quick to load, which for most profiles is all. */
  async recent(): Promise<StoredDocuments> {
    const floors = await this.profile.read(async ({ documents }) => ({
      message: await documents.floorFor('message', RECENT),
      memory: await documents.floorFor('memory', RECENT),
    }));
    return new StoredDocuments(this.profile, this.head, this.model, floors);
  }

  async changesSince(mark: Mark | null): Promise<Changes> {
    return this.profile.read(async (view) => {
      const head = await view.stream.head();
      const reset = mark?.epoch !== head.epoch;
      const documents = await this.changedAfter(view, reset ? 0 : mark.version);
      const more = documents.length >= PAGE;
      const version = more ? (documents.at(-1)?.version ?? 0) : head.version;
      return { mark: { epoch: head.epoch, version }, reset, documents, more };
    });
  }

  async tally(): Promise<Tally> {
    return this.profile.read(async (view) => {
      const { epoch } = await view.stream.head();
      const { latest, published, ...sums } = await view.documents.tally();
      return { latest: { epoch, version: latest }, isPublished: published >= latest, ...sums };
    });
  }

  private async changedAfter(view: ProfileView, version: number): Promise<SearchDocument[]> {
    const { message, memory } = this.floors;
    const after = { message: Math.max(version, message), memory: Math.max(version, memory) };
    const rows = await view.documents.changedAfter(after, PAGE);
    const { messageIds, memoryIds } = idsByKind(rows);
    const loaded = (await view.messages.load(messageIds)).withoutQuarantined();
    const messages = messageIds.map((id) => loaded.get(id));
    const sessionName = await view.sessions.namesOf(messages.map(({ sessionId }) => sessionId));
    const tags = new Tags(view.key);
    const spans = await view.links.attach(await view.memories.load(memoryIds));
    // The store keeps their vectors, for when they come back. A message's would still stand for its forgotten words.
    const vectorless = new Set<string>(
      [
        ...spans.filter(({ standing }) => standing?.shelf),
        ...messages.filter(({ withheld }) => withheld.some(({ isForgotten }) => isForgotten)),
      ].map(({ id }) => id),
    );
    const documents = new Map(
      [
        ...messages.map((message) =>
          messageDocument(message, tags.ofMessage(message, sessionName(message.sessionId))),
        ),
        ...spans.map((span) => memoryDocument(span, tags)),
      ].map((document) => [document.id, document]),
    );
    return rows.map(({ id, changed, model, vectors }) => {
      const document = documents.get(id);
      if (!document) throw new Error(`Document ${id} has no content. Run annals rebuild.`);
      return {
        version: changed,
        model,
        vectors: vectors && !vectorless.has(id) ? unpackVectors(vectors) : [],
        ...document,
      };
    });
  }
}

function messageDocument(
  message: StoredMessage,
  tags: readonly string[],
): Unindexed<MessageDocument> {
  const { id, sessionId, position, text, said, recordedAt, origin, speaker, outdatedAt } = message;
  const place = { messageId: id, sessionId, position };
  return { kind: 'message', id, place, text, said, recordedAt, origin, speaker, outdatedAt, tags };
}

function memoryDocument(span: MemorySpan, tags: Tags): Unindexed<MemoryDocument> {
  const gist = gistOf(span);
  const { content, classification, origin, occurredAt } = gist.wording.said;
  const { type, subject, topicKey, entities, questions } = classification;
  const { links = [] } = span;
  const filings = gist.sayings.map((saying) => saying.classification);
  const keywords = [...new Set([...filings, ...links].flatMap((each) => each.keywords))];
  const { shelf = null, usedAt = null } = span.standing ?? {};
  return {
    kind: 'memory',
    id: span.id,
    text: content,
    said: gist.latest.said,
    recordedAt: gist.recordedAt,
    tags: [...(shelf ? [TAG_OF[shelf]] : []), ...tags.ofMemory(gist)],
    type,
    subject,
    topicKey,
    entities,
    keywords,
    questions,
    origin,
    occurredAt,
    importance: gist.importance,
    sources: gist.cited.map(({ messageId, sessionId, position }) => ({
      messageId,
      sessionId,
      position,
    })),
    validFrom: span.validFrom,
    validTo: span.validTo,
    expiresAt: expiresAtOf(span, gist),
    ...(usedAt !== null && { usedAt }),
    ...(links.length > 0 && { links: links.map(({ memoryId, kind }) => ({ memoryId, kind })) }),
  };
}
